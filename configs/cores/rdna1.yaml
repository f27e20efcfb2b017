# AMD's first RDNA, which has no Infinity Cache. Keys that are for a core are for one CU, of which a workgroup processor
# has two. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx1010
  cores_per_processor: 2    # as RDNA 2
  cores_per_group: 2

dispatch:
  start_cycles: 2200        # assumed: 1 us
  latency: 150              # as RDNA 2
  cycles_per_warp: 3        # as RDNA 2
  host_overhead_us: 12.8    # as RDNA 2

core:
  warp_size: 32             # as RDNA 2
  schedulers: 2             # as RDNA 2
  scheduler: oldest         # assumed
  warps_per_level: 4        # assumed
  issue_interval: 1         # assumed
  issue_width: 4            # assumed: one of each kind, from different wavefronts
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 40             # LLVM
  max_blocks: 40            # assumed
  barriers: 16              # assumed
  max_block_threads: 1024   # as RDNA 2
  barrier_latency: 16       # assumed

registers:
  size: 256 KiB             # as RDNA 2
  granule: 8                # LLVM
  max_per_thread: 256       # as RDNA 2
  banks: 4                  # assumed
  reuse: true               # assumed
  scalars: 0                # every wave has all of them
  scalar_granule: 1

# Latencies are assumed, as are the lanes that have no comment.
units:
  fp32:           {pipe: valu, lanes: 32, latency: 5}            # as RDNA 2
  fp64:           {pipe: fp64, lanes: 2, latency: 22}            # as RDNA 2
  fp16:           {pipe: valu, lanes: 32, latency: 5}            # as RDNA 2
  int:            {pipe: valu, lanes: 32, latency: 5}
  int_multiply:   {pipe: valu, lanes: 8, latency: 8}             # as RDNA 2
  transcendental: {pipe: trans, lanes: 8, latency: 10}
  convert:        {pipe: valu, lanes: 32, latency: 5}
  scalar:         {pipe: salu, lanes: 1, latency: 2}
  branch:         {pipe: branch, lanes: 1, latency: 16}
  control:        {pipe: control, lanes: 1, latency: 1}
  matrix:         {pipe: valu, lanes: 8, latency: 8}             # only RDNA 3; AMD's calculator: 32 cycles for a WMMA
  special:        {pipe: valu, lanes: 32, latency: 5}            # no instruction uses it

shared:
  size: 64 KiB              # as RDNA 2
  max_per_block: 64 KiB     # as RDNA 2
  reserved_per_block: 0
  granule: 512              # assumed
  banks: 32                 # assumed
  latency: 40               # assumed
  queue_cycles: 32          # assumed
  pairs_phases: false       # assumed
  in_l1: false

# AMD calls this the L0.
l1:
  size: 16 KiB              # as RDNA 2
  least_size: 16 KiB
  ways: 16                  # assumed
  line_bytes: 128           # assumed
  sector_bytes: 128         # assumed
  policy: lru               # assumed
  latency: 71               # as RDNA 2
  bytes_per_cycle: 128      # assumed: a line
  lanes_per_cycle: 32       # assumed
  quads_per_cycle: 1        # as CDNA 1, which suits the W6600's convolutions
  widest_run_bytes: 16      # gpu-benches: the RX 6900 XT reads 98 bytes a cycle of float4
  return_queue: 320         # assumed: as CDNA 2
  queue: 16                 # assumed
  miss_queue: 256           # assumed
  write_allocate: false     # assumed

# As RDNA 2.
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
  size: 128 KiB             # as RDNA 2
  latency: 10               # as RDNA 2
  bytes_per_cycle: 512      # assumed

l2:
  ways: 16                  # assumed
  line_bytes: 128           # assumed
  sector_bytes: 128         # assumed
  policy: lru               # assumed
  latency: 108              # as RDNA 2
  slices: 0                 # follows the channels
  slices_per_channel: 1     # assumed: 256 KiB each
  interleave_bytes: 256     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 112      # as RDNA 2
  atomic_cycles: 2          # assumed
  merges_atomics: false     # assumed
  topology: private

l3:
  latency: 202              # as RDNA 2

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 140           # assumed

pcie:
  generation: 4             # as RDNA 2
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 14     # assumed
