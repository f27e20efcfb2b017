# Sources are listed in docs/guide/gpus.md.
extends: [memory/hbm2, cores/cdna1, energy/mi100]
description: AMD Instinct MI100

chip:
  cores: 120                # specification
  clusters: 8               # assumed: shader engines
clock:
  core_mhz: 1502            # specification: peak
l2:
  size: 8 MiB               # specification
dram:
  size: 32 GiB              # specification
  bus_bits: 4096            # specification
  gbps_per_pin: 2.4         # specification: 1,229 GB/s
  efficiency: 0.94          # calibration: fitted to clpeak's 945 GB/s
power:
  limit_w: 300              # TechPowerUp
  rated_mhz: 1502           # clock.core_mhz
