# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm2, cores/ga100, energy/a100]
description: NVIDIA A100 SXM 80 GB

chip:
  cores: 108                # specification
  clusters: 7               # specification: GPCs
clock:
  core_mhz: 1410            # specification: boost
  l2_mhz: 1410              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 40 MiB              # specification
dram:
  size: 80 GiB              # specification
  bus_bits: 5120            # specification
  gbps_per_pin: 3.186       # specification: 2,039 GB/s
power:
  limit_w: 400              # TechPowerUp
  rated_mhz: 1410           # clock.core_mhz
energy:
  fp64_pj: 48               # Antepara et al., less the registers' and the issue's share
  matrix_pj: 14             # the same
