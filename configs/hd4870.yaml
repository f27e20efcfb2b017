# An approximation: Evergreen's code, on a chip with RV770's sizes. Sources are listed in docs/guide/gpus.md.
extends: [memory/gddr5, cores/evergreen, energy/hd4870]
description: ATI Radeon HD 4870

chip:
  target: rv770
  cores: 10                 # specification
  clusters: 1               # assumed: one dispatcher
clock:
  core_mhz: 750             # specification

# Its OpenCL kept local memory in global memory, and read buffers past the texture caches.
shared: {size: 16 KiB, max_per_block: 16 KiB, in_memory: true}
l1: {size: 0, least_size: 0}
l2: {size: 0}
dram:
  size: 512 MiB             # specification
  bus_bits: 256             # specification
  gbps_per_pin: 3.6         # specification: 115.2 GB/s
pcie: {copy_engines: 0}     # assumed
power:
  limit_w: 150              # TechPowerUp
  rated_mhz: 750            # clock.core_mhz
