# AMD's Polaris, of GCN 4. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx803
  cores_per_group: 4        # as Fiji

dispatch:
  start_cycles: 2500        # as Fiji
  latency: 230              # as CDNA 1
  cycles_per_warp: 5        # as CDNA 1
  host_overhead_us: 15.6    # as Vega 20

core:
  warp_size: 64             # as CDNA 1
  schedulers: 4             # as CDNA 1
  scheduler: oldest         # assumed
  warps_per_level: 4        # assumed
  issue_interval: 4         # as CDNA 1
  issue_width: 5            # the GCN white paper
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 40             # as CDNA 1
  max_blocks: 40            # assumed
  barriers: 16              # the GCN white paper
  max_block_threads: 1024   # as CDNA 1
  barrier_latency: 16       # assumed

registers:
  size: 256 KiB             # as CDNA 1
  granule: 4                # as CDNA 1
  max_per_thread: 256       # as CDNA 1
  banks: 4                  # assumed
  reuse: false
  scalars: 800              # as CDNA 1
  scalar_granule: 16        # assumed

# A vector result is ready when its last lanes leave the SIMD.
units:
  fp32:           {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  fp64:           {pipe: valu, lanes: 1, latency: 64}            # as Fiji
  fp16:           {pipe: valu, lanes: 16, latency: 4}            # assumed: in pairs, twice the FP32 rate
  matrix:         {pipe: matrix, lanes: 8, latency: 8}           # as CDNA 1
  int:            {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  int_multiply:   {pipe: valu, lanes: 4, latency: 16}            # as Fiji
  transcendental: {pipe: valu, lanes: 4, latency: 16}            # as CDNA 1
  convert:        {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  special:        {pipe: valu, lanes: 16, latency: 4}            # no instruction uses it
  scalar:         {pipe: salu, lanes: 1, latency: 4}             # as CDNA 1
  branch:         {pipe: branch, lanes: 1, latency: 20}          # as CDNA 1
  control:        {pipe: control, lanes: 1, latency: 4}          # as CDNA 1

shared:
  size: 64 KiB              # as CDNA 1
  max_per_block: 64 KiB     # as CDNA 1
  reserved_per_block: 0
  granule: 512              # assumed
  banks: 32                 # as CDNA 1
  latency: 44               # as CDNA 1
  queue_cycles: 32          # assumed
  store_cycles: 2           # as CDNA 1
  pairs_phases: false       # assumed
  in_l1: false

# As Fiji.
l1:
  size: 16 KiB              # as CDNA 1
  least_size: 16 KiB
  ways: 16                  # assumed
  line_bytes: 64            # as CDNA 1
  sector_bytes: 64          # as CDNA 1
  policy: lru               # assumed
  latency: 64
  bytes_per_cycle: 64       # as CDNA 1
  lanes_per_cycle: 16       # assumed
  queue: 16                 # assumed
  miss_queue: 256           # assumed
  write_allocate: true      # the GCN white paper
  keeps_partial_stores: false # the GCN white paper
  hashes_sets: false        # as CDNA 1

# As CDNA 1.
tlb:
  entries: 32
  page_bytes: 2 MiB
  latency: 100

constant:
  size: 16 KiB              # as CDNA 1
  ways: 4                   # assumed
  line_bytes: 64            # as CDNA 1
  sector_bytes: 64          # assumed
  policy: lru               # assumed
  latency: 44               # as CDNA 1
  per_group: true           # as CDNA 1
  prefetch_lines: 0         # assumed

# As CDNA 1.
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
  latency: 20
  bytes_per_cycle: 64       # assumed

l2:
  ways: 16                  # assumed
  line_bytes: 64            # as CDNA 1
  sector_bytes: 64          # as CDNA 1
  policy: lru               # assumed
  latency: 24
  slices: 0                 # follows the channels
  slices_per_channel: 1     # assumed
  interleave_bytes: 256     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 56       # as CDNA 1
  atomic_cycles: 2          # assumed
  merges_atomics: false     # assumed
  topology: private

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 200           # assumed

pcie:
  generation: 3             # as Fiji
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 8      # assumed
