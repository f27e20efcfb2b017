# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr3, cores/gt200, energy/gtx285]
description: NVIDIA GeForce GTX 285

chip:
  cores: 30                 # TechPowerUp
  clusters: 1               # assumed: one dispatcher
clock:
  core_mhz: 1476            # the shader clock that gives TechPowerUp's 708.5 GFLOPS
  l2_mhz: 1476              # assumed: the cores' clock
dram:
  size: 1 GiB               # TechPowerUp
  bus_bits: 512             # TechPowerUp
  gbps_per_pin: 2.484       # TechPowerUp: 159 GB/s
power:
  limit_w: 204              # TechPowerUp
  rated_mhz: 1476           # clock.core_mhz
