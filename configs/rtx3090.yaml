# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6x, cores/ga102, energy/rtx3090]
description: NVIDIA GeForce RTX 3090

chip:
  cores: 82                 # TechPowerUp
  clusters: 7               # assumed: GPCs
clock:
  core_mhz: 1695            # TechPowerUp: boost
  l2_mhz: 1695              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 6 MiB               # TechPowerUp
core:
  matrix_fp32_passes: 2     # assumed: GeForce cards sum in FP32 at half the rate
dram:
  size: 24 GiB              # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 19.5        # TechPowerUp: 936 GB/s
power:
  limit_w: 350              # TechPowerUp
  rated_mhz: 1695           # clock.core_mhz
