# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/tu102, energy/rtx2080ti]
description: NVIDIA GeForce RTX 2080 Ti

chip:
  cores: 68                 # TechPowerUp
  clusters: 6               # Ada's white paper: GPCs
clock:
  core_mhz: 1545            # TechPowerUp: boost
  l2_mhz: 1545              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 5632 KiB            # TechPowerUp
core:
  matrix_fp32_passes: 2     # Ada's white paper: it sums in FP32 at half the rate
dram:
  size: 11 GiB              # TechPowerUp
  bus_bits: 352             # TechPowerUp
  gbps_per_pin: 14          # TechPowerUp: 616 GB/s
power:
  limit_w: 250              # TechPowerUp
  rated_mhz: 1545           # clock.core_mhz
