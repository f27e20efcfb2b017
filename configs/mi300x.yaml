# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm3, cores/cdna3, energy/mi300x]
description: AMD Instinct MI300X

chip:
  cores: 304                # ROCm
  clusters: 32              # assumed: four shader engines on each die
clock:
  core_mhz: 2100            # MT4G
l2:
  size: 32 MiB              # ROCm
l3:
  size: 256 MiB             # ROCm
dram:
  size: 192 GiB             # ROCm
  bus_bits: 8192            # MT4G
  gbps_per_pin: 5.2         # MT4G: four transfers at 1,300 MHz
power:
  limit_w: 750              # TechPowerUp
  rated_mhz: 2100           # clock.core_mhz
energy:
  fp64_pj: 15.5             # Antepara et al., less the registers' and the issue's share
  matrix_pj: 5              # the same
