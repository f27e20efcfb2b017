# Sources are listed in docs/gpus.md.
extends: families/gf100.yaml
description: NVIDIA GeForce GTX 480

chip:
  cores: 15                 # TechPowerUp
  clusters: 4               # assumed: GPCs
clock:
  core_mhz: 1401            # SHOC: the shader clock
l2:
  size: 768 KiB             # TechPowerUp
dram:
  size: 1536 MiB            # TechPowerUp
  bus_bits: 384             # TechPowerUp
  gbps_per_pin: 3.696       # TechPowerUp: 177.4 GB/s
