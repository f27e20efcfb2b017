# Sources are listed in docs/guide/gpus.md. The memory that it shares with its CPU is modelled as a card's own.
extends: [memory/hbm3, cores/cdna3, energy/mi300a]
description: AMD Instinct MI300A

chip:
  cores: 228                # gpu-benches: 466,944 resident threads
  clusters: 24              # assumed: four shader engines on each die
clock:
  core_mhz: 2100            # gpu-benches
l2:
  size: 24 MiB              # as the MI300X, for six dies of 38 CUs
  chiplets: 6
  slices_per_channel: 0.75  # assumed: 16 on each die
l3:
  size: 256 MiB             # assumed: as the MI300X
  bytes_per_cycle: 2040     # gpu-benches' 4,200 GB/s
dram:
  size: 128 GiB             # assumed
  bus_bits: 8192            # assumed: as the MI300X
  gbps_per_pin: 5.2         # assumed: as the MI300X
  efficiency: 0.58          # calibration: fitted to gpu-benches' streams
power:
  limit_w: 750              # TechPowerUp; the CPU's share is not modelled
  rated_mhz: 2100           # clock.core_mhz
energy:
  fp64_pj: 15.5             # Antepara et al., less the registers' and the issue's share
  matrix_pj: 5              # the same
managed:
  shares_host_memory: true  # specification: the CPU and the GPU have one memory
