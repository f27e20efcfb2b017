# AMD's Vega 20, of GCN 5. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx906
  cores_per_group: 3        # as CDNA 1

dispatch:
  start_cycles: 1500        # assumed: 1 us
  latency: 230              # as CDNA 1
  cycles_per_warp: 5        # as CDNA 1
  host_overhead_us: 15.6    # clpeak
  policy: by_shader_engine  # Otterness and Anderson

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
  scalar_granule: 16        # the ISA manual

# A vector result is ready when its last lanes leave the SIMD.
units:
  fp32:           {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  fp64:           {pipe: valu, lanes: 8, latency: 8}             # as CDNA 1
  fp16:           {pipe: valu, lanes: 16, latency: 4}            # assumed: in pairs, twice the FP32 rate
  matrix:         {pipe: matrix, lanes: 8, latency: 8}           # as CDNA 1
  int:            {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  int_multiply:   {pipe: valu, lanes: 8, latency: 8}             # as CDNA 1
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
  granule: 512              # the ISA manual
  banks: 32                 # as CDNA 1
  latency: 44               # as CDNA 1
  queue_cycles: 32          # assumed
  ports: 2                  # as CDNA 1
  port_bytes_per_cycle: 64  # as CDNA 1
  serialises_misaligned: true # assumed: as CDNA 2
  pairs_phases: false       # assumed
  in_l1: false

l1:
  size: 16 KiB              # as CDNA 1
  least_size: 16 KiB
  ways: 64                  # assumed: four sets, as GCN is said to have
  line_bytes: 64            # as CDNA 1
  sector_bytes: 64          # as CDNA 1
  policy: lru               # assumed
  latency: 130              # as CDNA 1
  bytes_per_cycle: 64       # as CDNA 1
  lanes_per_cycle: 16       # as CDNA 1
  quads_per_cycle: 1        # as CDNA 1
  return_queue: 128         # as CDNA 1
  queue: 16                 # assumed
  miss_queue: 256           # assumed
  write_allocate: true      # the ISA manual
  keeps_partial_stores: false # the ISA manual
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
  latency: 30               # assumed share of the L2's latency
  bytes_per_cycle: 64       # assumed

l2:
  ways: 16                  # assumed
  line_bytes: 64            # as CDNA 1
  sector_bytes: 64          # as CDNA 1
  policy: lru               # assumed
  latency: 71               # as CDNA 1
  slices: 0                 # follows the channels
  slices_per_channel: 0.25  # assumed: 16 slices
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
  latency_ns: 130           # as CDNA 1

pcie:
  generation: 4             # as CDNA 1
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 16.7   # as CDNA 1
