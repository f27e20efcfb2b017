# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm2, cores/cdna2, energy/mi250x]
description: AMD Instinct MI250X, one die

chip:
  cores: 110                # clpeak
  clusters: 8               # assumed: shader engines
clock:
  core_mhz: 1700            # assumed: as the MI210
l2:
  size: 8 MiB               # assumed: as the MI210
dram:
  size: 64 GiB              # assumed: as the MI210
  bus_bits: 4096            # assumed: as the MI210
  gbps_per_pin: 3.2         # assumed: as the MI210
power:
  limit_w: 250              # TechPowerUp: half of the module's 500 W
  rated_mhz: 1700           # clock.core_mhz
energy:
  fp64_pj: 39               # Antepara et al., less the registers' and the issue's share
  matrix_pj: 65             # the same
