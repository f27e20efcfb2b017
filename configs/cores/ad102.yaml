# NVIDIA's AD102 chip, of Ada. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_89
  cores_per_group: 2        # as the GA100

dispatch:
  start_cycles: 3430        # assumed: the GA102's 1.4 us
  graph_start_cycles: 1390  # assumed: the GA102's 0.56 us
  latency: 425              # fitted to gpu-benches' streams of one small block an SM
  cycles_per_block: 1.31    # fitted to gpu-benches' small kernels
  cycles_per_warp: 0.5      # assumed
  code_prefetch_bytes: 32 KiB # assumed; NVIDIA's launch descriptor can ask for up to 128 KiB
  prefetched_code_latency: 110 # as the GA102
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
  max_blocks: 24            # CUDA's occupancy calculator
  barriers: 16              # assumed never to limit
  max_block_threads: 1024   # as the GA100
  barrier_latency: 11       # as the GA100
  barrier_interval: 2       # as the GA100
  pools_fp64: true          # as the GA102
  fp64_transfer_cycles: 3   # as the GA102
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
  fp32:           {pipe: fma, lanes: 32, latency: 4, compiled_latency: 4} # as the GA102
  fp64:           {pipe: fp64, lanes: 0.5, latency: 30, compiled_latency: 0} # as the GA102
  fp16:           {pipe: fp16, lanes: 16, latency: 6, compiled_latency: 6} # as the GA102
  matrix:         {pipe: tensor, lanes: 8, latency: 19, compiled_latency: 19} # Ada's white paper
  int:            {pipe: alu, lanes: 16, latency: 4, compiled_latency: 4}
  int_multiply:   {pipe: fma_heavy, lanes: 16, latency: 4, compiled_latency: 4} # assumed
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
  carve_outs_kib: 0, 8, 16, 32, 64 # as the GA102

l1:
  size: 128 KiB             # as the GA102
  least_size: 28 KiB        # as the GA100
  ways: 16                  # assumed
  line_bytes: 128           # as the GA100
  sector_bytes: 32          # as the GA100
  policy: lru               # assumed
  latency: 34               # gpu-benches
  bytes_per_cycle: 128      # as the GA100
  lanes_per_cycle: 16       # as the GA102
  tag_banks: 4              # as the GA100
  queue: 20                 # as the GA100
  miss_queue: 1024          # as the GA102
  returns_in_order: true    # as the GA102
  store_queue: 192          # assumed: enough for the port's rate
  stores_hold_data_path: true # as the GA102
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
  l0_size: 16 KiB           # as the GA102
  l0_latency: 78            # as the GA102
  l0_prefetch_lines: 16     # as the GA102

network:
  latency: 40               # assumed share of the L2's latency
  bytes_per_cycle: 64       # assumed
  store_bytes_per_cycle: 32 # as the GA100
  mask_cycles: 1            # as the GA100

# The GCC of each GPC.
cluster_code_cache:
  size: 128 KiB             # assumed
  ways: 4                   # assumed
  latency: 160              # assumed: as the L2's, so that it only spares the L2 the requests of each SM

l2:
  ways: 16                  # assumed
  line_bytes: 128           # as the GA100
  sector_bytes: 32          # as the GA100
  policy: lru               # assumed
  latency: 160              # fitted to gpu-benches' 274 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 2     # assumed: 2 MiB each
  interleave_bytes: 512     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 46       # fitted to gpu-benches' 5,200 to 5,700 GB/s
  writes_beside_reads: true # as the GA102
  store_bytes_per_cycle: 32 # assumed: a sector a cycle
  store_cycles: 2           # as the GA102
  fetch_bytes: 32           # assumed
  fills_partial_writes: false # assumed: without ECC, bytes are masked
  atomic_cycles: 1          # assumed
  float_atomic_cycles: 3.5  # as the GA102
  double_atomic_cycles: 4.7 # as the GA102
  dirty_share: 0.5          # as the GA102
  stores_hit: true          # as the GA102
  merges_atomics: false     # assumed

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 108           # fitted to gpu-benches' 624 cycles from the core

pcie:
  generation: 4             # as the GA100
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 14     # as the GA100
