# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/tu102, energy/t4]
description: NVIDIA Tesla T4

chip:
  cores: 40                 # TechPowerUp
  clusters: 5               # assumed: GPCs
clock:
  core_mhz: 1590            # TechPowerUp: boost
  l2_mhz: 1590              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 4 MiB               # TechPowerUp
dram:
  size: 16 GiB              # TechPowerUp
  bus_bits: 256             # TechPowerUp
  gbps_per_pin: 10          # TechPowerUp: 320 GB/s
power:
  limit_w: 70               # TechPowerUp
  rated_mhz: 1590           # clock.core_mhz
