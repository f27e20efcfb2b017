# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/rdna2, energy/w6600]
description: AMD Radeon PRO W6600

chip:
  cores: 28                 # TechPowerUp
  clusters: 4               # assumed: shader arrays
  target: gfx1032           # ROCm
clock:
  core_mhz: 2580            # TechPowerUp: boost
l2:
  size: 2 MiB               # TechPowerUp
l3:
  size: 32 MiB              # ROCm
  bytes_per_cycle: 380      # assumed: half the RX 6900 XT's, as the bus is
dram:
  size: 8 GiB               # TechPowerUp
  bus_bits: 128             # TechPowerUp
  gbps_per_pin: 14          # TechPowerUp: 224 GB/s
pcie:
  lanes: 8                  # specification
power:
  limit_w: 100              # TechPowerUp
  rated_mhz: 2580           # clock.core_mhz
