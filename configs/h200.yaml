# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm3, cores/gh100, energy/h200]
description: NVIDIA H200 SXM 141 GB

chip:
  cores: 132                # as the H100
  clusters: 8               # assumed: GPCs
clock:
  core_mhz: 1980            # as the H100
  l2_mhz: 1980              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 60 MiB              # the driver
dram:
  size: 141 GiB             # TechPowerUp
  bus_bits: 6016            # the driver
  gbps_per_pin: 6.402       # the driver: 3,201 MHz
power:
  limit_w: 700              # TechPowerUp
  rated_mhz: 1980           # clock.core_mhz
energy:
  fp64_pj: 31               # Antepara et al., less the registers' and the issue's share
  matrix_pj: 14             # the same
