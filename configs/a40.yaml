# Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr6, cores/ga102, energy/a40]
description: NVIDIA A40

chip:
  cores: 84                 # specification
  clusters: 7               # assumed: GPCs
clock:
  core_mhz: 1740            # specification: boost
  l2_mhz: 1740              # assumed: the cores' clock, in which the L2's values were fitted
l2:
  size: 6 MiB               # specification
dram:
  size: 48 GiB              # specification
  bus_bits: 384             # specification
  gbps_per_pin: 14.5        # specification: 696 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 1740           # clock.core_mhz
