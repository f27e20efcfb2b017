# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr3, cores/gt200, energy/gtx280]
description: NVIDIA GeForce GTX 280

chip:
  cores: 30                 # TechPowerUp
  clusters: 1               # assumed: one dispatcher
clock:
  core_mhz: 1296            # the shader clock that gives TechPowerUp's 622 GFLOPS
  l2_mhz: 1296              # assumed: the cores' clock
dram:
  size: 1 GiB               # TechPowerUp
  bus_bits: 512             # TechPowerUp
  gbps_per_pin: 2.214       # TechPowerUp: 141.7 GB/s
power:
  limit_w: 236              # TechPowerUp
  rated_mhz: 1296           # clock.core_mhz
