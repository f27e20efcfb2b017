# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr3, cores/gt200, energy/c1060]
description: NVIDIA Tesla C1060

chip:
  cores: 30                 # TechPowerUp
  clusters: 1               # assumed: one dispatcher
clock:
  core_mhz: 1296            # the shader clock that gives TechPowerUp's 622 GFLOPS
  l2_mhz: 1296              # assumed: the cores' clock
dram:
  size: 4 GiB               # SHOC
  bus_bits: 512             # TechPowerUp
  gbps_per_pin: 1.6         # TechPowerUp: 102.4 GB/s
power:
  limit_w: 188              # TechPowerUp
  rated_mhz: 1296           # clock.core_mhz
