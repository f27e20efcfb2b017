# AMD's first CDNA chip. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx908
  cores_per_group: 3        # ROCm: CUs that share a scalar cache

dispatch:
  start_cycles: 1500        # assumed: 1 us
  latency: 230              # fitted to gpu-benches' streams of one small block a CU
  cycles_per_warp: 5        # fitted to gpu-benches' 1,220 GB/s of streaming from the L2
  host_overhead_us: 5.7     # assumed: as the A100

core:
  warp_size: 64             # specification
  schedulers: 4             # specification: SIMDs
  scheduler: oldest         # assumed
  warps_per_level: 4        # assumed
  issue_interval: 4         # CLRX: a SIMD has every fourth cycle
  issue_width: 5            # the GCN white paper
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 40             # specification
  max_blocks: 40            # assumed
  barriers: 16              # the GCN white paper
  max_block_threads: 1024   # specification
  barrier_latency: 16       # assumed
  matrix_issue_cycles: 8    # AMD's calculator

registers:
  size: 256 KiB             # ROCm
  granule: 4                # the code object's encoding
  max_per_thread: 256       # the instruction encoding
  banks: 4                  # assumed
  reuse: false
  scalars: 800              # ROCm: 12.5 KiB a CU
  scalar_granule: 16        # the ISA manual

# A vector result is ready when its last lanes leave the SIMD.
units:
  fp32:           {pipe: valu, lanes: 16, latency: 4}            # specification: 64 a CU
  fp64:           {pipe: valu, lanes: 8, latency: 8}             # specification: half the FP32 rate
  fp16:           {pipe: valu, lanes: 16, latency: 4}            # assumed: in pairs, twice the FP32 rate
  matrix:         {pipe: matrix, lanes: 8, latency: 8}           # AMD's calculator: 512 FP16 products a CU
  int:            {pipe: valu, lanes: 16, latency: 4}            # CLRX
  int_multiply:   {pipe: valu, lanes: 8, latency: 8}             # clpeak: a multiply and an add take three turns
  transcendental: {pipe: valu, lanes: 4, latency: 16}            # CLRX
  convert:        {pipe: valu, lanes: 16, latency: 4}            # CLRX
  special:        {pipe: valu, lanes: 16, latency: 4}            # no instruction uses it
  scalar:         {pipe: salu, lanes: 1, latency: 4}             # CLRX
  branch:         {pipe: branch, lanes: 1, latency: 20}          # CLRX: when taken
  control:        {pipe: control, lanes: 1, latency: 4}          # CLRX

shared:
  size: 64 KiB              # specification
  max_per_block: 64 KiB     # specification
  reserved_per_block: 0
  granule: 512              # the ISA manual
  banks: 32                 # the ISA manual
  latency: 44               # fitted to MT4G's 48 cycles, which include a wait
  queue_cycles: 32          # assumed
  ports: 2                  # ROCm's profiler: one for each two SIMDs
  port_bytes_per_cycle: 64  # ROCm's profiler
  crosses_wide_reads: true  # assumed: as CDNA 3
  serialises_misaligned: true # assumed: as CDNA 2
  pairs_phases: false       # assumed
  in_l1: false

l1:
  size: 16 KiB              # specification
  least_size: 16 KiB
  ways: 64                  # assumed: four sets, as GCN is said to have
  line_bytes: 64            # MT4G
  sector_bytes: 64          # MT4G
  policy: lru               # assumed
  latency: 130              # fitted to gpu-benches' 134 cycles, which include a wait
  bytes_per_cycle: 64       # gpu-benches reach 58
  lanes_per_cycle: 16       # GPUOpen
  quads_per_cycle: 1        # GPUOpen, and vcopy's 16 lookups for an access of doubles
  return_queue: 128         # fitted to the sparse products; vcopy's counters show about 100 in use
  queue: 16                 # assumed
  miss_queue: 256           # assumed
  write_allocate: true      # the ISA manual
  keeps_partial_stores: false # the ISA manual
  hashes_sets: false        # gpu-benches: 128-byte steps use only half of it

# Fitted to gpu-benches' latencies above 64 MiB.
tlb:
  entries: 32
  page_bytes: 2 MiB
  latency: 100

constant:
  size: 16 KiB              # ROCm
  ways: 4                   # assumed
  line_bytes: 64            # MT4G
  sector_bytes: 64          # assumed
  policy: lru               # assumed
  latency: 44               # fitted to MT4G's 48 cycles, which include a wait
  per_group: true           # ROCm
  prefetch_lines: 0         # assumed

# The size and sharing are ROCm's; the rest is assumed.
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
  line_bytes: 64            # MT4G
  sector_bytes: 64          # MT4G
  policy: lru               # assumed
  latency: 71               # fitted to gpu-benches' 265 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 0.5   # ROCm's profiler: 32 channels
  interleave_bytes: 256     # ROCm's profiler
  hash: scrambled           # assumed
  bytes_per_cycle: 56       # fitted to gpu-benches' 2,700 GB/s
  atomic_cycles: 2          # assumed
  merges_atomics: false     # assumed
  dirty_share: 0.34         # vcopy's counters: 2.8 MB is left dirty
  topology: private

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 130           # fitted to gpu-benches' 540 cycles from the core

pcie:
  generation: 4             # specification
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 16.7   # clpeak
