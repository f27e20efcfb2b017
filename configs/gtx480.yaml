# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr5, cores/gf100, energy/gtx480]
description: NVIDIA GeForce GTX 480

chip:
  cores: 15                 # TechPowerUp
  clusters: 4               # assumed: GPCs
clock:
  core_mhz: 1401            # SHOC: the shader clock
  l2_mhz: 1401              # assumed: the cores' clock
l2:
  size: 768 KiB             # TechPowerUp
dram:
  size: 1536 MiB            # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 3.696       # TechPowerUp: 177.4 GB/s
power:
  limit_w: 250              # TechPowerUp
  rated_mhz: 1401           # clock.core_mhz
