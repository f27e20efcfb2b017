# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm3, cores/cdna4, energy/mi355x]
description: AMD Instinct MI355X

chip:
  cores: 256                # the white paper
  clusters: 32              # the white paper: four arrays on each die
clock:
  core_mhz: 2400            # the white paper
l2:
  size: 32 MiB              # the white paper
l3:
  size: 256 MiB             # the white paper
dram:
  size: 288 GiB             # the white paper
  bus_bits: 8192            # TechPowerUp
  gbps_per_pin: 8           # the white paper
power:
  limit_w: 1400             # TechPowerUp
  rated_mhz: 2400           # clock.core_mhz
