# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/ad102, energy/l40]
description: NVIDIA L40

chip:
  cores: 142                # TechPowerUp
  clusters: 12              # Ada's white paper: GPCs
clock:
  core_mhz: 2490            # TechPowerUp: boost
  l2_mhz: 2490              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 96 MiB              # TechPowerUp
units:
  matrix.lanes: 4           # Ada's white paper: 181 TFLOP/s in FP16
dram:
  size: 48 GiB              # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 18          # TechPowerUp: 864 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 2490           # clock.core_mhz
