# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6x, cores/ad102, energy/rtx4090]
description: NVIDIA GeForce RTX 4090

chip:
  cores: 128                # TechPowerUp
  clusters: 11              # Ada's white paper: GPCs
clock:
  core_mhz: 2520            # TechPowerUp: boost
  l2_mhz: 2520              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 72 MiB              # TechPowerUp
core:
  matrix_fp32_passes: 2     # Ada's white paper: it sums in FP32 at half the rate
dram:
  size: 24 GiB              # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 21          # TechPowerUp: 1,008 GB/s
power:
  limit_w: 450              # TechPowerUp
  rated_mhz: 2520           # clock.core_mhz
