# AMD's CDNA 2 die. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx90a
  cores_per_group: 2        # MT4G: CUs that share a scalar cache

dispatch:
  start_cycles: 1500        # assumed: 1 us
  latency: 230              # as CDNA 1
  cycles_per_warp: 4.2      # fitted to gpu-benches' 1,650 GB/s of streaming from the L2
  host_overhead_us: 8       # clpeak

core:
  warp_size: 64             # as CDNA 1
  schedulers: 4             # as CDNA 1
  scheduler: oldest         # assumed
  warps_per_level: 4        # assumed
  issue_interval: 4         # as CDNA 1
  issue_width: 5            # the GCN white paper
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 32             # MT4G
  max_blocks: 40            # assumed
  barriers: 16              # the GCN white paper
  max_block_threads: 1024   # as CDNA 1
  barrier_latency: 16       # assumed
  matrix_issue_cycles: 4    # AMD's calculator

# VGPRs and accumulation registers come out of one file.
registers:
  size: 512 KiB             # LLVM
  granule: 8                # LLVM
  max_per_thread: 512       # LLVM
  banks: 4                  # assumed
  reuse: false
  scalars: 800              # as CDNA 1
  scalar_granule: 16        # the ISA manual

# A vector result is ready when its last lanes leave the SIMD. Packed instructions double the FP32 rate.
units:
  fp32:           {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  fp64:           {pipe: valu, lanes: 16, latency: 4}            # assumed: the full rate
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
  latency: 46               # fitted to MT4G's 50 cycles, which include a wait
  queue_cycles: 32          # assumed
  ports: 2                  # as CDNA 1
  port_bytes_per_cycle: 64  # as CDNA 1
  crosses_wide_reads: true  # assumed: as CDNA 3
  serialises_misaligned: true # the MI250X's convolutions
  pairs_phases: false       # assumed
  in_l1: false

l1:
  size: 16 KiB              # as CDNA 1
  least_size: 16 KiB
  ways: 64                  # assumed: four sets, as GCN is said to have
  line_bytes: 64            # as CDNA 1
  sector_bytes: 64          # as CDNA 1
  policy: lru               # assumed
  latency: 124              # fitted to gpu-benches' 128 cycles, which include a wait
  bytes_per_cycle: 64       # as CDNA 1
  lanes_per_cycle: 16       # as CDNA 1
  quads_per_cycle: 1        # as CDNA 1
  return_queue: 320         # fitted to the Laplacian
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
  latency: 49               # fitted to MT4G's 53 cycles, which include a wait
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
  ways: 16                  # the white paper
  line_bytes: 128           # MT4G; it fetches 64
  sector_bytes: 64          # as CDNA 1
  policy: lru               # assumed
  latency: 62               # fitted to gpu-benches' 250 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 0.5   # ROCm's profiler: 32 channels
  interleave_bytes: 256     # ROCm's profiler
  hash: scrambled           # assumed
  bytes_per_cycle: 96       # fitted to gpu-benches' 5,100 GB/s
  requests_per_cycle: 2     # vcopy's counters: two halves of a line go as one
  atomic_cycles: 2          # assumed
  merges_atomics: false     # assumed
  dirty_share: 0.31         # vcopy's counters: 2.6 MB is left dirty
  topology: private

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 128                # fitted to gpu-benches' 1,400 GB/s of scattered blocks that miss the L2
  scheduler: first_ready    # assumed
  latency_ns: 160           # fitted to gpu-benches' 587 cycles from the core
  efficiency: 0.97          # calibration: fitted to gpu-benches' streams

pcie:
  generation: 4             # as CDNA 1
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 21.5   # clpeak
