# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/rdna2, energy/rx6900xt]
description: AMD Radeon RX 6900 XT

chip:
  cores: 80                 # TechPowerUp
  clusters: 8               # assumed: shader arrays
clock:
  core_mhz: 2250            # TechPowerUp: boost
l2:
  size: 4 MiB               # TechPowerUp
l3:
  size: 128 MiB             # ROCm
  bytes_per_cycle: 760      # fitted to gpu-benches' 1,950 GB/s at 2,560 MHz
dram:
  size: 16 GiB              # TechPowerUp
  bus_bits: 256             # TechPowerUp
  gbps_per_pin: 16          # TechPowerUp: 512 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 2250           # clock.core_mhz
