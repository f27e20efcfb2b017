# Sources are listed in docs/gpus.md.
extends: h100.yaml
description: NVIDIA H200 SXM 141 GB

l2:
  size: 60 MiB              # the driver
dram:
  size: 141 GiB             # TechPowerUp
  bus_bits: 6016            # the driver
  gbps_per_pin: 6.402       # the driver: 3,201 MHz
