# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/rdna1, energy/rx5700xt]
description: AMD Radeon RX 5700 XT

chip:
  cores: 40                 # TechPowerUp
  clusters: 4               # assumed: shader arrays
clock:
  core_mhz: 1905            # TechPowerUp: boost
l2:
  size: 4 MiB               # TechPowerUp
dram:
  size: 8 GiB               # TechPowerUp
  bus_bits: 256             # TechPowerUp
  gbps_per_pin: 14          # TechPowerUp: 448 GB/s
power:
  limit_w: 225              # TechPowerUp
  rated_mhz: 1905           # clock.core_mhz
