# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/rdna3, energy/rx7900xtx]
description: AMD Radeon RX 7900 XTX

chip:
  cores: 96                 # TechPowerUp
  clusters: 12              # assumed: shader arrays
clock:
  core_mhz: 2498            # TechPowerUp: boost
l2:
  size: 6 MiB               # TechPowerUp
l3:
  size: 96 MiB              # ROCm
  bytes_per_cycle: 1710     # assumed: half as much again as RDNA 2's, for each channel
dram:
  size: 24 GiB              # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 20          # TechPowerUp: 960 GB/s
power:
  limit_w: 355              # TechPowerUp
  rated_mhz: 2498           # clock.core_mhz
