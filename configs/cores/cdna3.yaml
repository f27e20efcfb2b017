# AMD's CDNA 3. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: CU, warp: wavefront, shared: LDS}

chip:
  target: gfx942
  cores_per_group: 2        # as CDNA 2

dispatch:
  start_cycles: 1500        # assumed: 1 us
  latency: 230              # as CDNA 1
  cycles_per_warp: 4.2      # as CDNA 2
  policy: by_chiplet        # assumed
  end_cycles: 6300          # fitted to MGPUSim's shortest kernels, between events
  host_overhead_us: 4       # MGPUSim's sorts: launches follow each other in under 5 us
  event_us: 4               # assumed: as a launch

core:
  warp_size: 64             # as CDNA 1
  schedulers: 4             # as CDNA 1
  scheduler: oldest         # assumed
  warps_per_level: 4        # assumed
  issue_interval: 4         # as CDNA 1
  issue_width: 5            # the GCN white paper
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 32             # as CDNA 2
  max_blocks: 40            # assumed
  barriers: 16              # the GCN white paper
  max_block_threads: 1024   # as CDNA 1
  barrier_latency: 16       # assumed
  matrix_issue_cycles: 4    # AMD's calculator

# VGPRs and accumulation registers come out of one file.
registers:
  size: 512 KiB             # as CDNA 2
  granule: 8                # as CDNA 2
  max_per_thread: 512       # as CDNA 2
  banks: 4                  # assumed
  reuse: false
  scalars: 800              # as CDNA 1
  scalar_granule: 16        # the ISA manual

# Packed instructions double the FP32 rate.
units:
  fp32:           {pipe: valu, lanes: 16, latency: 4}            # as CDNA 1
  fp64:           {pipe: valu, lanes: 16, latency: 4}            # assumed: the full rate
  fp16:           {pipe: valu, lanes: 16, latency: 4}            # assumed: in pairs, twice the FP32 rate
  matrix:         {pipe: matrix, lanes: 16, latency: 4}          # AMD's calculator: 1,024 FP16 products a CU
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
  latency: 48               # fitted to MT4G's 52 cycles, which include a wait
  queue_cycles: 32          # assumed
  ports: 2                  # as CDNA 1
  port_bytes_per_cycle: 64  # as CDNA 1
  crosses_wide_reads: true  # as reported of gfx942
  serialises_misaligned: true # assumed: as CDNA 2
  pairs_phases: false       # assumed
  in_l1: false

l1:
  size: 32 KiB              # ROCm
  least_size: 32 KiB
  ways: 64                  # assumed: four sets, as GCN is said to have
  line_bytes: 128           # MT4G
  sector_bytes: 128         # MT4G
  policy: lru               # assumed
  latency: 116              # fitted to gpu-benches' 120 cycles, which include a wait
  bytes_per_cycle: 64       # as CDNA 1
  lanes_per_cycle: 16       # as CDNA 1
  quads_per_cycle: 1        # as CDNA 1
  return_queue: 320         # assumed: as CDNA 2
  queue: 16                 # assumed
  miss_queue: 256           # assumed
  write_allocate: true      # the ISA manual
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
  latency: 44               # fitted to MT4G's 48 cycles, which include a wait
  per_group: true           # as CDNA 1
  prefetch_lines: 0         # assumed

# As CDNA 1, where no source is given.
instruction:
  size: 64 KiB              # ROCm
  ways: 8                   # the white paper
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
  line_bytes: 128           # as CDNA 2
  sector_bytes: 128         # MT4G
  policy: lru               # assumed
  latency: 33               # fitted to gpu-benches' 213 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 1     # assumed: 16 on each die
  interleave_bytes: 256     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 100      # fitted to gpu-benches' 27,000 GB/s
  atomic_cycles: 2          # assumed
  merges_atomics: false     # assumed
  chiplets: 8               # ROCm: each die has its own 4 MiB
  topology: private         # ROCm
  flushes_at_end: true      # assumed: the other dies must see what a launch wrote

l3:
  latency: 243              # fitted to gpu-benches' 456 cycles from the core
  bytes_per_cycle: 3200     # fitted to gpu-benches' 6,600 GB/s

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  channel_bits: 64          # assumed
  queue: 128                # as CDNA 2
  scheduler: first_ready    # assumed
  latency_ns: 275           # fitted to gpu-benches' 880 cycles from the core
  efficiency: 0.97          # as CDNA 2

pcie:
  generation: 5             # specification
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 21.5   # as CDNA 2
