# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6x, cores/ga102, energy/rtx3080]
description: NVIDIA GeForce RTX 3080

chip:
  cores: 68                 # TechPowerUp
  clusters: 6               # assumed: GPCs
clock:
  core_mhz: 1710            # TechPowerUp: boost
  l2_mhz: 1710              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 5 MiB               # TechPowerUp
core:
  matrix_fp32_passes: 2     # assumed: GeForce cards sum in FP32 at half the rate
dram:
  size: 10 GiB              # TechPowerUp
  bus_bits: 320             # TechPowerUp
  gbps_per_pin: 19          # TechPowerUp: 760 GB/s
power:
  limit_w: 320              # TechPowerUp
  rated_mhz: 1710           # clock.core_mhz
