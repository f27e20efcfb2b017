# Sources are listed in docs/gpus.md.
extends: families/gt200.yaml
description: NVIDIA Tesla C1060

chip:
  cores: 30                 # TechPowerUp
  clusters: 1               # assumed: one dispatcher
clock:
  core_mhz: 1296            # the shader clock that gives TechPowerUp's 622 GFLOPS
dram:
  size: 4 GiB               # SHOC
  bus_bits: 512             # TechPowerUp
  gbps_per_pin: 1.6         # TechPowerUp: 102.4 GB/s
