# GDDR3. Sources are listed in docs/guide/gpus.md.
dram:
  channel_bits: 64          # assumed: one for each memory partition
  channels: 0               # follows dram.bus_bits
  banks: 8                  # assumed
  row_bytes: 4096           # assumed
  column_ns: 14             # assumed: as HBM2
  activate_ns: 14           # assumed: as HBM2
  precharge_ns: 14          # assumed: as HBM2
  row_open_ns: 34           # assumed: as HBM2
  activate_gap_ns: 8        # assumed
  write_recovery_ns: 16     # assumed: as HBM2
  turnaround_ns: 8          # assumed: as HBM2
  refresh_ns: 60            # assumed
  refresh_interval_ns: 3900 # assumed: as HBM2
energy:
  dram_pj_per_bit: 18       # assumed: GDDR5's, at 1.8 V in place of 1.5
  dram_activation_pj_per_byte: 0.89 # assumed: as HBM2
