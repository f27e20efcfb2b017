# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm3, cores/gh100, energy/h100]
description: NVIDIA H100 SXM 80 GB

chip:
  cores: 132                # MT4G
  clusters: 8               # assumed: GPCs
clock:
  core_mhz: 1980            # MT4G
  l2_mhz: 1980              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 50 MiB              # MT4G
dram:
  size: 80 GiB              # TechPowerUp
  bus_bits: 5120            # MT4G
  gbps_per_pin: 5.238       # MT4G: 2,619 MHz
power:
  limit_w: 700              # TechPowerUp
  rated_mhz: 1980           # clock.core_mhz
energy:
  fp64_pj: 31               # Antepara et al., less the registers' and the issue's share
  matrix_pj: 14             # the same
