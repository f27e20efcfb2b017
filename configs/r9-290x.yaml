# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr5, cores/gcn2, energy/r9-290x]
description: AMD Radeon R9 290X

chip:
  cores: 44                 # specification
  clusters: 4               # assumed: shader engines
clock:
  core_mhz: 1000            # specification
l2:
  size: 1 MiB               # specification
dram:
  size: 4 GiB               # specification
  bus_bits: 512             # specification
  gbps_per_pin: 5           # specification: 320 GB/s
power:
  limit_w: 290              # TechPowerUp: half of the R9 290X2's, which has two
  rated_mhz: 1000           # clock.core_mhz
