# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/ga102, energy/a6000]
description: NVIDIA RTX A6000

chip:
  cores: 84                 # TechPowerUp
  clusters: 7               # assumed: GPCs
clock:
  core_mhz: 1800            # TechPowerUp: boost
  l2_mhz: 1800              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 6 MiB               # TechPowerUp
dram:
  size: 48 GiB              # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 16          # TechPowerUp: 768 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 1800           # clock.core_mhz
