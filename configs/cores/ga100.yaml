# NVIDIA's GA100 chip. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_80
  cores_per_group: 2        # specification: a TPC

dispatch:
  start_cycles: 1400        # assumed: 1 us
  latency: 260              # fitted to gpu-benches' streams of one small block an SM
  cycles_per_block: 1.2     # fitted to gpu-benches' small kernels on the A40 and H200
  cycles_per_warp: 0.5      # assumed
  code_prefetch_bytes: 32 KiB # assumed; NVIDIA's launch descriptor can ask for up to 128 KiB
  prefetched_code_latency: 110 # as the GA102
  host_overhead_us: 5.7     # clpeak
  max_launches: 128         # compute capability 8.0

core:
  warp_size: 32             # specification
  schedulers: 4             # specification
  scheduler: gto            # assumed; Huerta et al. found greedy, then youngest
  warps_per_level: 4        # assumed
  issue_interval: 1         # Huerta et al.
  issue_width: 1            # Huerta et al.
  dependences: control_bits # Huerta et al.
  divergence: independent   # specification
  max_warps: 64             # specification
  max_blocks: 32            # specification
  barriers: 32              # assumed never to limit
  max_block_threads: 1024   # specification
  barrier_latency: 11       # fitted to the H100's micro/control
  barrier_interval: 2       # fitted to the H100's micro/control
  exit_waits_for_stores: false # gpu-benches: a store adds little to a block's life

registers:
  size: 256 KiB             # specification
  granule: 8                # assumed
  max_per_thread: 255       # specification
  banks: 2                  # Huerta et al.
  reuse: true               # Huerta et al.
  read_window: 3            # Huerta et al.
  read_latency: 10          # assumed
  scalars: 0                # uniform registers do not limit occupancy
  scalar_granule: 1

# Latencies are assumed, as are the lanes that have no comment.
units:
  fp32:           {pipe: fma, lanes: 16, latency: 4, compiled_latency: 4}   # specification: 64 an SM
  fp64:           {pipe: fp64, lanes: 8, latency: 8, compiled_latency: 8}   # specification: half the FP32 rate
  fp16:           {pipe: fp16, lanes: 32, latency: 6, compiled_latency: 6}   # specification: in pairs, four times the FP32 rate
  matrix:         {pipe: tensor, lanes: 16, latency: 19, compiled_latency: 19}   # specification: 1,024 FP16 products an SM; fitted to Sun et al.
  int:            {pipe: alu, lanes: 16, latency: 4, compiled_latency: 4}
  int_multiply:   {pipe: fma, lanes: 16, latency: 4, compiled_latency: 4}   # clpeak: the FP32 rate
  transcendental: {pipe: xu, lanes: 4, latency: 18}
  convert:        {pipe: xu, lanes: 4, latency: 17}              # the H100's micro/pipes
  special:        {pipe: s2r, lanes: 16, latency: 20}
  scalar:         {pipe: uniform, lanes: 1, latency: 4, compiled_latency: 4}
  branch:         {pipe: branch, lanes: 1, latency: 12}
  control:        {pipe: branch, lanes: 1, latency: 2}

shared:
  size: 164 KiB             # specification
  max_per_block: 163 KiB    # specification; as if the kernel had opted in to more than 48 KiB
  reserved_per_block: 1 KiB # specification
  granule: 128              # assumed
  banks: 32                 # specification
  latency: 24               # Huerta et al.
  queue_cycles: 32          # assumed
  pairs_phases: true        # the H100's micro/patterns
  in_l1: true               # specification
  carve_outs_kib: 0, 8, 16, 32, 64, 100, 132   # CUDA's occupancy calculator

l1:
  size: 192 KiB             # specification
  least_size: 28 KiB        # what the largest carve-out leaves
  ways: 16                  # assumed
  line_bytes: 128           # MT4G
  sector_bytes: 32          # MT4G
  policy: lru               # assumed
  latency: 33               # gpu-benches
  bytes_per_cycle: 128      # the width of the shared-memory banks
  lanes_per_cycle: 32       # gpu-benches' strides
  tag_banks: 4              # gpu-benches' strides
  queue: 20                 # Huerta et al.: 5 for each sub-core
  miss_queue: 1024          # the H100's micro/misses: one SM keeps over 700 lines on their way
  returns_in_order: true    # the H100's micro/stream, whose latency grows with the warps that wait
  store_queue: 192          # assumed: enough for the port's rate
  stores_hold_data_path: true # HeCBench's kernels that scatter loads and stores
  write_allocate: true      # assumed

# NVIDIA's L1.5, with its L1 in front.
constant:
  size: 64 KiB              # MT4G
  ways: 4                   # assumed
  line_bytes: 64            # MT4G
  sector_bytes: 64          # assumed
  policy: lru               # assumed
  latency: 26               # Huerta et al.
  per_group: false          # assumed
  prefetch_lines: 0         # assumed
  front_size: 2 KiB         # MT4G
  front_latency: 70         # fitted to the H100's micro/control

# The sizes, the prefetching and the front's rate are fitted to the H100's micro/issue; the rest is assumed.
instruction:
  size: 128 KiB
  ways: 4
  line_bytes: 128
  sector_bytes: 128
  policy: lru
  latency: 8
  per_group: false
  prefetch_lines: 5
  front_size: 32 KiB
  front_latency: 10
  front_bytes_per_cycle: 7
  l0_size: 16 KiB           # Jia et al., on Turing; the H100's micro/control loses it between 8 and 16 KiB
  l0_latency: 78            # Huerta et al.
  l0_prefetch_lines: 16     # Huerta et al., in their paper's first version; 8 is too few for the H100's micro/control

network:
  latency: 40               # assumed share of the L2's latency
  bytes_per_cycle: 64       # assumed
  store_bytes_per_cycle: 32 # the H100's micro/patterns
  mask_cycles: 1            # the H100's micro/patterns

# The GCC of each GPC.
cluster_code_cache:
  size: 128 KiB             # assumed
  ways: 4                   # assumed
  latency: 93               # assumed: as the L2's, so that it only spares the L2 the requests of each SM

l2:
  ways: 16                  # assumed
  line_bytes: 128           # MT4G
  sector_bytes: 32          # MT4G
  policy: lru               # assumed
  latency: 93               # fitted to gpu-benches' 206 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 1     # assumed: 512 KiB each
  interleave_bytes: 512     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 48       # fitted to gpu-benches' 5,400 GB/s
  fetch_bytes: 64           # the H100's micro/strides
  fills_partial_writes: true # the H100's micro/strides
  atomic_cycles: 1          # assumed
  float_atomic_cycles: 3.5  # the H100's micro/atomics
  dirty_share: 0.5          # the H100's counters: a stream leaves 24 MB unwritten
  stores_hit: true          # the H100's counters
  merges_atomics: false     # assumed
  chiplets: 2               # gpu-benches: the latency steps up at half the capacity
  peer_latency: 190         # fitted to gpu-benches' 390 cycles past that step
  topology: homed           # gpu-benches: lines past that step take longer

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 125           # fitted to gpu-benches' 515 to 552 cycles from the core

pcie:
  generation: 4             # specification
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 14     # clpeak
