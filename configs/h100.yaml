# Sources are listed in docs/gpus.md.
extends: families/gh100.yaml
description: NVIDIA H100 SXM 80 GB

chip:
  cores: 132                # the card's driver
  clusters: 8               # assumed: GPCs
clock:
  core_mhz: 1980            # the card's driver
l2:
  size: 50 MiB              # the card's driver
dram:
  size: 80 GiB              # specification
  bus_bits: 5120            # the card's driver
  gbps_per_pin: 5.238       # the card's driver: 2,619 MHz
