# AMD's RDNA 2. Keys that are for a core are for one CU, of which a workgroup processor has two. Sources are listed in
# docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx1030
  cores_per_processor: 2    # ROCm: 128 KiB of LDS for both
  cores_per_group: 2

dispatch:
  start_cycles: 2200        # assumed: 1 us
  latency: 150              # fitted to gpu-benches' streams of few small blocks
  cycles_per_warp: 3        # fitted to gpu-benches' 1,720 GB/s of streaming from the L2
  host_overhead_us: 12.8    # clpeak, on an RX 5500 XT

core:
  warp_size: 32             # ROCm; set 64 to compile for waves of 64
  schedulers: 2             # TechPowerUp: 64 lanes, as two SIMDs of 32
  scheduler: oldest         # assumed
  warps_per_level: 4        # assumed
  issue_interval: 1         # assumed
  issue_width: 4            # assumed: one of each kind, from different wavefronts
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 32             # LLVM
  max_blocks: 32            # assumed
  barriers: 16              # assumed
  max_block_threads: 1024   # LLVM
  barrier_latency: 16       # assumed

registers:
  size: 256 KiB             # ROCm
  granule: 16               # LLVM
  max_per_thread: 256       # the instruction encoding
  banks: 4                  # assumed
  reuse: true               # assumed
  scalars: 0                # every wave has all of them
  scalar_granule: 1

# Latencies are assumed, as are the lanes that have no comment.
units:
  fp32:           {pipe: valu, lanes: 32, latency: 5}            # TechPowerUp
  fp64:           {pipe: fp64, lanes: 2, latency: 22}            # TechPowerUp: a sixteenth of the FP32 rate
  fp16:           {pipe: valu, lanes: 32, latency: 5}            # TechPowerUp: in pairs, twice the FP32 rate
  int:            {pipe: valu, lanes: 32, latency: 5}
  int_multiply:   {pipe: valu, lanes: 8, latency: 8}             # clpeak: a multiply and an add take five cycles
  transcendental: {pipe: trans, lanes: 8, latency: 10}
  convert:        {pipe: valu, lanes: 32, latency: 5}
  scalar:         {pipe: salu, lanes: 1, latency: 2}
  branch:         {pipe: branch, lanes: 1, latency: 16}
  control:        {pipe: control, lanes: 1, latency: 1}
  matrix:         {pipe: valu, lanes: 8, latency: 8}             # only RDNA 3; AMD's calculator: 32 cycles for a WMMA
  special:        {pipe: valu, lanes: 32, latency: 5}            # no instruction uses it

shared:
  size: 64 KiB              # ROCm
  max_per_block: 64 KiB     # LLVM
  reserved_per_block: 0
  granule: 512              # assumed
  banks: 32                 # assumed
  latency: 40               # assumed
  queue_cycles: 32          # assumed
  pairs_phases: false       # assumed
  in_l1: false

# AMD calls this the L0.
l1:
  size: 16 KiB              # ROCm
  least_size: 16 KiB
  ways: 16                  # assumed
  line_bytes: 128           # assumed
  sector_bytes: 128         # assumed
  policy: lru               # assumed
  latency: 71               # fitted to gpu-benches' 73 cycles, which include a wait
  bytes_per_cycle: 128      # assumed: a line
  lanes_per_cycle: 32       # assumed
  quads_per_cycle: 1        # as CDNA 1, which suits the W6600's convolutions
  widest_run_bytes: 16      # gpu-benches: the RX 6900 XT reads 98 bytes a cycle of float4
  return_queue: 320         # assumed: as CDNA 2
  queue: 16                 # assumed
  miss_queue: 256           # assumed
  write_allocate: false     # assumed

# The sizes are ROCm's; the rest is assumed.
constant:
  size: 16 KiB
  ways: 4
  line_bytes: 64
  sector_bytes: 64
  policy: lru
  latency: 32
  per_group: true
  prefetch_lines: 0

instruction:
  size: 32 KiB
  ways: 4
  line_bytes: 64
  sector_bytes: 64
  policy: lru
  latency: 8
  per_group: true
  prefetch_lines: 4

network:
  latency: 20               # assumed share of the L1's latency
  bytes_per_cycle: 64       # assumed

# AMD calls this the L1. Each shader array has one.
cluster_cache:
  size: 128 KiB             # ROCm
  latency: 10               # fitted to gpu-benches' 123 cycles from the core
  bytes_per_cycle: 512      # assumed

l2:
  ways: 16                  # assumed
  line_bytes: 128           # assumed
  sector_bytes: 128         # assumed
  policy: lru               # assumed
  latency: 108              # fitted to gpu-benches' 221 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 1     # assumed: 256 KiB each
  interleave_bytes: 256     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 112      # fitted to gpu-benches' 4,600 GB/s
  atomic_cycles: 2          # assumed
  merges_atomics: false     # assumed
  topology: private

l3:
  latency: 202              # fitted to gpu-benches' 423 cycles from the core

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 140           # assumed

pcie:
  generation: 4             # specification
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 14     # assumed
