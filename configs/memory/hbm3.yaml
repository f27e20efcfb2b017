# HBM3 and HBM3e, as pseudo-channels. Sources are listed in docs/guide/gpus.md. Ramulator 2's figures are for 6.4 Gbit/s.
dram:
  channel_bits: 32          # Ramulator 2
  channels: 0               # follows dram.bus_bits
  banks: 32                 # Ramulator 2: stacks of eight dies
  bank_groups: 8            # Ramulator 2
  bank_group_share: 0.5     # Ramulator 2
  row_bytes: 1024           # Ramulator 2
  column_ns: 12.5           # Ramulator 2
  activate_ns: 19.4         # Ramulator 2
  precharge_ns: 16.3        # Ramulator 2
  row_open_ns: 28.1         # Ramulator 2
  activate_gap_ns: 2.5      # Ramulator 2
  four_activates_ns: 15     # Ramulator 2
  write_recovery_ns: 20.6   # Ramulator 2
  turnaround_ns: 11         # Ramulator 2: half of what turning there and back leaves idle
  refreshes_by_bank: true   # the H100's micro/strides: it reads at 95% of its peak
  refresh_ns: 200           # Ramulator 2 (tRFCpb)
  refresh_interval_ns: 3900 # Ramulator 2
energy:
  dram_pj_per_bit: 2.76     # assumed: as HBM2
  dram_activation_pj_per_byte: 0.89 # assumed: as HBM2
