# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr5, cores/evergreen, energy/hd5870]
description: ATI Radeon HD 5870

chip:
  cores: 20                 # specification
  clusters: 2               # assumed: dispatchers
clock:
  core_mhz: 850             # specification
l2:
  size: 512 KiB             # bit-tech
dram:
  size: 1 GiB               # AMD's guide
  bus_bits: 256             # specification
  gbps_per_pin: 4.8         # specification: 153.6 GB/s
power:
  limit_w: 188              # TechPowerUp
  rated_mhz: 850            # clock.core_mhz
