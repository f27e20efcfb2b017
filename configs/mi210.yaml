# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm2, cores/cdna2, energy/mi210]
description: AMD Instinct MI210

chip:
  cores: 104                # MT4G
  clusters: 8               # assumed: shader engines
clock:
  core_mhz: 1700            # MT4G
l2:
  size: 8 MiB               # MT4G
dram:
  size: 64 GiB              # MT4G
  bus_bits: 4096            # MT4G
  gbps_per_pin: 3.2         # MT4G: a memory clock of 1,600 MHz
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 1700           # clock.core_mhz
energy:
  fp64_pj: 39               # Antepara et al., less the registers' and the issue's share
  matrix_pj: 65             # the same
