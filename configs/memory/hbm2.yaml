# HBM2 and HBM2e, as 64-bit pseudo-channels. Sources are listed in docs/guide/gpus.md.
dram:
  channel_bits: 64          # assumed: pseudo-channel mode
  channels: 0               # follows dram.bus_bits
  banks: 16                 # DRAMsim3
  row_bytes: 1024           # assumed: half of a channel's page
  column_ns: 14             # DRAMsim3
  activate_ns: 14           # DRAMsim3
  precharge_ns: 14          # DRAMsim3
  row_open_ns: 34           # DRAMsim3
  activate_gap_ns: 4        # DRAMsim3
  write_recovery_ns: 16     # DRAMsim3
  turnaround_ns: 8          # DRAMsim3 (tWTR_L)
  refresh_ns: 260           # DRAMsim3
  refresh_interval_ns: 3900 # DRAMsim3
energy:
  dram_pj_per_bit: 2.76     # O'Connor et al.: 3.97 in all, less 1.21 for activations
  dram_activation_pj_per_byte: 0.89 # O'Connor et al.: 909 pJ for a row of 1 KiB
