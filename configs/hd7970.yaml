# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr5, cores/gcn1, energy/hd7970]
description: AMD Radeon HD 7970

chip:
  cores: 32                 # TechPowerUp
  clusters: 2               # assumed: shader engines
clock:
  core_mhz: 925             # TechPowerUp
l2:
  size: 768 KiB             # TechPowerUp
dram:
  size: 3 GiB               # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 5.5         # TechPowerUp: 264 GB/s
power:
  limit_w: 250              # TechPowerUp
  rated_mhz: 925            # clock.core_mhz
