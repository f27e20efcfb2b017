# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm2, cores/gcn5, energy/mi50]
description: AMD Instinct MI50

chip:
  cores: 60                 # TechPowerUp
  clusters: 4               # assumed: shader engines
clock:
  core_mhz: 1725            # clpeak
l2:
  size: 4 MiB               # TechPowerUp
dram:
  size: 16 GiB              # TechPowerUp
  bus_bits: 4096            # TechPowerUp
  gbps_per_pin: 2           # TechPowerUp: 1,020 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 1725           # clock.core_mhz
