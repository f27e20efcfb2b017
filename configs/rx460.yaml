# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr5, cores/gcn4, energy/rx460]
description: AMD Radeon RX 460

chip:
  cores: 14                 # TechPowerUp
  clusters: 2               # assumed: shader engines
clock:
  core_mhz: 1200            # TechPowerUp: boost
l2:
  size: 1 MiB               # TechPowerUp
dram:
  size: 2 GiB               # TechPowerUp
  bus_bits: 128             # TechPowerUp
  gbps_per_pin: 7           # TechPowerUp: 112 GB/s
pcie:
  lanes: 8                  # specification
power:
  limit_w: 75               # TechPowerUp
  rated_mhz: 1200           # clock.core_mhz
