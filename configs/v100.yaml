# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm2, cores/gv100, energy/v100]
description: NVIDIA Tesla V100 PCIe 16 GB

chip:
  cores: 80                 # TechPowerUp
  clusters: 6               # assumed: GPCs
clock:
  core_mhz: 1380            # TechPowerUp: boost
  l2_mhz: 1380              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 6 MiB               # TechPowerUp
dram:
  size: 16 GiB              # TechPowerUp
  bus_bits: 4096            # TechPowerUp
  gbps_per_pin: 1.752       # TechPowerUp: 897 GB/s
power:
  limit_w: 250              # TechPowerUp, for the PCIe card of 32 GB
  rated_mhz: 1380           # clock.core_mhz
