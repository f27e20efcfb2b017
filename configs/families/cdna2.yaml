# AMD's CDNA 2 die, as it differs from CDNA 1. Sources are listed in docs/gpus.md.
extends: cdna1.yaml

chip:
  target: gfx90a
  cores_per_group: 2        # MT4G: CUs that share a scalar cache
dispatch:
  cycles_per_warp: 4.2      # fitted to gpu-benches' 1,650 GB/s of streaming from the L2
  host_overhead_us: 8       # clpeak
core:
  max_warps: 32             # MT4G

# VGPRs and accumulation registers come out of one file.
registers:
  size: 512 KiB             # LLVM
  granule: 8                # LLVM
  max_per_thread: 512       # LLVM

# Packed instructions double the FP32 rate.
units:
  fp64: {lanes: 16, latency: 4}   # assumed: the full rate

shared:
  latency: 46               # fitted to MT4G's 50 cycles, which include a wait
constant:
  latency: 49               # fitted to MT4G's 53 cycles, which include a wait
l1:
  latency: 124              # fitted to gpu-benches' 128 cycles, which include a wait
l2:
  line_bytes: 128           # MT4G; it fetches 64
  latency: 62               # fitted to gpu-benches' 250 cycles from the core
  bytes_per_cycle: 64
  slices_per_channel: 0.75  # fitted to gpu-benches' 5,100 GB/s, at one 64-byte request a cycle
dram:
  efficiency: 0.97          # fitted to gpu-benches' streams
  latency_ns: 160           # fitted to gpu-benches' 587 cycles from the core
  queue: 128                # fitted to gpu-benches' 1,400 GB/s of scattered blocks that miss the L2
pcie: {pageable_gb_per_s: 21.5}   # clpeak
