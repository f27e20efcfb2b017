# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr3, cores/g80, energy/8800gtx]
description: NVIDIA GeForce 8800 GTX

chip:
  cores: 16                 # TechPowerUp
  clusters: 1               # assumed: one dispatcher
clock:
  core_mhz: 1350            # the shader clock that gives TechPowerUp's 345.6 GFLOPS
  l2_mhz: 1350              # assumed: the cores' clock
dram:
  size: 768 MiB             # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 1.8         # TechPowerUp: 86.4 GB/s
power:
  limit_w: 155              # TechPowerUp
  rated_mhz: 1350           # clock.core_mhz
