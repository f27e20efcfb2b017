# The first HBM. Sources are listed in docs/guide/gpus.md.
dram:
  channel_bits: 128         # assumed: it has no pseudo-channels
  channels: 0               # follows dram.bus_bits
  banks: 16                 # assumed: as HBM2
  row_bytes: 2048           # assumed
  column_ns: 14             # assumed: as HBM2
  activate_ns: 14           # assumed: as HBM2
  precharge_ns: 14          # assumed: as HBM2
  row_open_ns: 34           # assumed: as HBM2
  activate_gap_ns: 4        # assumed: as HBM2
  write_recovery_ns: 16     # assumed: as HBM2
  turnaround_ns: 8          # assumed: as HBM2
  refresh_ns: 260           # assumed: as HBM2
  refresh_interval_ns: 3900 # assumed: as HBM2
energy:
  dram_pj_per_bit: 2.76     # assumed: as HBM2
  dram_activation_pj_per_byte: 0.89 # assumed: as HBM2
