# GDDR6, in 16-bit channels. Sources are listed in docs/guide/gpus.md. Ramulator 2's figures are for 14 Gbit/s at 1.35 V.
dram:
  channel_bits: 16          # Ramulator 2
  channels: 0               # follows dram.bus_bits
  banks: 16                 # Ramulator 2
  bank_groups: 4            # Ramulator 2
  bank_group_share: 0.5     # Ramulator 2
  row_bytes: 2048           # Ramulator 2
  column_ns: 13.7           # Ramulator 2
  activate_ns: 15.4         # Ramulator 2
  precharge_ns: 15.4        # Ramulator 2
  row_open_ns: 30.2         # Ramulator 2
  activate_gap_ns: 4.6      # Ramulator 2
  four_activates_ns: 16.5   # Ramulator 2
  write_recovery_ns: 15.4   # Ramulator 2
  turnaround_ns: 11         # Ramulator 2: half of what turning there and back leaves idle
  refreshes_by_bank: true   # gpu-benches: the A40 reads at 98% of its peak
  refresh_ns: 60            # Ramulator 2 (tRFCpb)
  refresh_interval_ns: 1900 # Ramulator 2
energy:
  dram_pj_per_bit: 6.3      # Micron: 7.5 in all, less HBM2's share for activations
  dram_activation_pj_per_byte: 0.89 # assumed: as HBM2
