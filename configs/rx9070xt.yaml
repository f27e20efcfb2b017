# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/rdna4, energy/rx9070xt]
description: AMD Radeon RX 9070 XT

chip:
  cores: 64                 # TechPowerUp
  clusters: 8               # assumed: shader arrays
clock:
  core_mhz: 2970            # TechPowerUp: boost
l2:
  size: 8 MiB               # TechPowerUp
l3:
  size: 64 MiB              # specification
  bytes_per_cycle: 1140     # assumed: as RDNA 3's, for each channel
dram:
  size: 16 GiB              # TechPowerUp
  bus_bits: 256             # TechPowerUp
  gbps_per_pin: 20.14       # TechPowerUp: 644.6 GB/s
power:
  limit_w: 304              # TechPowerUp
  rated_mhz: 2970           # clock.core_mhz
