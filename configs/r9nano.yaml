# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm, cores/gcn3, energy/r9nano]
description: AMD Radeon R9 Nano

chip:
  cores: 64                 # TechPowerUp
  clusters: 4               # assumed: shader engines
clock:
  core_mhz: 1000            # TechPowerUp: boost
l2:
  size: 2 MiB               # TechPowerUp
dram:
  size: 4 GiB               # TechPowerUp
  bus_bits: 4096            # TechPowerUp
  gbps_per_pin: 1           # TechPowerUp: 512 GB/s
power:
  limit_w: 175              # TechPowerUp
  rated_mhz: 1000           # clock.core_mhz
