# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/rdna3, energy/rx7900xt]
description: AMD Radeon RX 7900 XT

chip:
  cores: 84                 # TechPowerUp
  clusters: 12              # assumed: shader arrays
clock:
  core_mhz: 2394            # TechPowerUp: boost
l2:
  size: 6 MiB               # TechPowerUp
l3:
  size: 80 MiB              # ROCm
  bytes_per_cycle: 1425     # assumed: half as much again as RDNA 2's, for each channel
dram:
  size: 20 GiB              # TechPowerUp
  bus_bits: 320             # TechPowerUp
  gbps_per_pin: 20          # TechPowerUp: 800 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 2394           # clock.core_mhz
