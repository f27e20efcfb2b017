# NVIDIA's GA102 chip. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_86
  cores_per_group: 2        # as the GA100

dispatch:
  start_cycles: 2400        # fitted to HeCBench's shortest kernels
  graph_start_cycles: 970   # fitted to gpu-benches' smallest kernel in a graph, on the A40
  latency: 260              # as the GA100
  cycles_per_block: 1.2     # as the GA100
  cycles_per_warp: 0.5      # assumed
  code_prefetch_bytes: 32 KiB # assumed; NVIDIA's launch descriptor can ask for up to 128 KiB
  prefetched_code_latency: 110 # fitted to HeCBench's short kernels
  host_overhead_us: 5.7     # as the GA100
  max_launches: 128         # as the GA100

core:
  warp_size: 32             # as the GA100
  schedulers: 4             # as the GA100
  scheduler: gto            # assumed; Huerta et al. found greedy, then youngest
  warps_per_level: 4        # assumed
  issue_interval: 1         # as the GA100
  issue_width: 1            # as the GA100
  dependences: control_bits # as the GA100
  divergence: independent   # as the GA100
  max_warps: 48             # gpu-benches: a full wave is 1,536 threads an SM
  max_blocks: 16            # assumed
  barriers: 16              # assumed never to limit
  max_block_threads: 1024   # as the GA100
  barrier_latency: 11       # as the GA100
  barrier_interval: 2       # as the GA100
  pools_fp64: true          # specification: two FP64 lanes in an SM
  fp64_transfer_cycles: 3   # fitted to HeCBench, where no kernel passes 82% of the peak
  exit_waits_for_stores: false # as the GA100

registers:
  size: 256 KiB             # as the GA100
  granule: 8                # assumed
  max_per_thread: 255       # as the GA100
  banks: 2                  # as the GA100
  reuse: true               # as the GA100
  read_window: 3            # as the GA100
  read_latency: 10          # assumed
  scalars: 0                # uniform registers do not limit occupancy
  scalar_granule: 1

# Latencies are assumed, as are the lanes that have no comment. Two FP32 pipes take a warp every cycle between them.
# Only one of them multiplies integers.
units:
  fp32:           {pipe: fma, lanes: 32, latency: 4, compiled_latency: 4}   # specification: 128 an SM
  fp64:           {pipe: fp64, lanes: 0.5, latency: 30, compiled_latency: 0}   # specification: a 64th of the FP32 rate; the latency is fitted to HeCBench
  fp16:           {pipe: fp16, lanes: 16, latency: 6, compiled_latency: 6}   # specification: in pairs, the FP32 rate
  matrix:         {pipe: tensor, lanes: 8, latency: 19, compiled_latency: 19}   # assumed: half the GA100's rate
  int:            {pipe: alu, lanes: 16, latency: 4, compiled_latency: 4}
  int_multiply:   {pipe: fma_heavy, lanes: 16, latency: 4, compiled_latency: 4}   # assumed
  transcendental: {pipe: xu, lanes: 4, latency: 18}
  convert:        {pipe: xu, lanes: 4, latency: 17}              # as the GA100
  special:        {pipe: s2r, lanes: 16, latency: 20}
  scalar:         {pipe: uniform, lanes: 1, latency: 4, compiled_latency: 4}
  branch:         {pipe: branch, lanes: 1, latency: 12}
  control:        {pipe: branch, lanes: 1, latency: 2}

shared:
  size: 100 KiB             # assumed: what leaves the GA100's least L1
  max_per_block: 99 KiB
  reserved_per_block: 1 KiB # as the GA100
  granule: 128              # assumed
  banks: 32                 # as the GA100
  latency: 24               # as the GA100
  queue_cycles: 32          # assumed
  pairs_phases: true        # as the GA100
  in_l1: true               # as the GA100
  carve_outs_kib: 0, 8, 16, 32, 64   # CUDA's occupancy calculator

l1:
  size: 128 KiB             # specification
  least_size: 28 KiB        # as the GA100
  ways: 16                  # assumed
  line_bytes: 128           # as the GA100
  sector_bytes: 32          # as the GA100
  policy: lru               # assumed
  latency: 33               # as the GA100
  bytes_per_cycle: 128      # as the GA100
  lanes_per_cycle: 16       # gpu-benches' strides; Huerta et al.
  tag_banks: 4              # as the GA100
  queue: 20                 # as the GA100
  miss_queue: 1024          # the H100's micro/misses: one SM keeps over 700 lines on their way
  returns_in_order: true    # the H100's micro/stream, whose latency grows with the warps that wait
  store_queue: 192          # assumed: enough for the port's rate
  stores_hold_data_path: true # HeCBench's kernels that scatter loads and stores
  write_allocate: true      # assumed

# NVIDIA's L1.5, with its L1 in front.
constant:
  size: 64 KiB              # as the GA100
  ways: 4                   # assumed
  line_bytes: 64            # as the GA100
  sector_bytes: 64          # assumed
  policy: lru               # assumed
  latency: 26               # as the GA100
  per_group: false          # assumed
  prefetch_lines: 0         # assumed
  front_size: 2 KiB         # as the GA100
  front_latency: 70         # as the GA100

# As the GA100.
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
  store_bytes_per_cycle: 32 # as the GA100
  mask_cycles: 1            # as the GA100

# The GCC of each GPC.
cluster_code_cache:
  size: 128 KiB             # assumed
  ways: 4                   # assumed
  latency: 137              # assumed: as the L2's, so that it only spares the L2 the requests of each SM

l2:
  ways: 16                  # assumed
  line_bytes: 128           # as the GA100
  sector_bytes: 32          # as the GA100
  policy: lru               # assumed
  latency: 137              # fitted to gpu-benches' 250 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 2     # assumed: 256 KiB each, as each then moves at most a sector a cycle
  interleave_bytes: 512     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 29       # fitted to gpu-benches' 2,400 GB/s
  writes_beside_reads: true # HeCBench's kernels that store structures move more sectors than its reads' rate allows
  store_bytes_per_cycle: 32 # assumed: a sector a cycle
  store_cycles: 2           # fitted to HeCBench's kernels that scatter stores
  fetch_bytes: 32           # assumed
  fills_partial_writes: false # assumed: without ECC, bytes are masked
  atomic_cycles: 1          # assumed
  float_atomic_cycles: 3.5  # the H100's micro/atomics
  double_atomic_cycles: 4.7 # fitted to HeCBench's ccsd-trpdrv
  dirty_share: 0.5          # the H100's counters: a stream leaves 24 MB unwritten
  stores_hit: true          # the H100's counters
  merges_atomics: false     # assumed
  chiplets: 1
  peer_latency: 190         # as the GA100
  topology: homed           # as the GA100

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 139           # fitted to gpu-benches' 547 cycles from the core

pcie:
  generation: 4             # as the GA100
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 14     # as the GA100
