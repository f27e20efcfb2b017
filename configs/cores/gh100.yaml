# NVIDIA's GH100 chip. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_90
  cores_per_group: 2        # as the GA100

dispatch:
  start_cycles: 1400        # assumed: 1 us
  latency: 380              # fitted to micro/turnover
  cycles_per_block: 1.2     # as the GA100
  cycles_per_warp: 0.62     # fitted to micro/dispatch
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
  max_warps: 64             # as the GA100
  max_blocks: 32            # as the GA100
  barriers: 32              # assumed never to limit
  max_block_threads: 1024   # as the GA100
  barrier_latency: 11       # as the GA100
  barrier_interval: 2       # as the GA100
  exit_waits_for_stores: false # as the GA100
  product_queue: 6          # FlashGPU-Sim's probes of an H100
  product_latency: 27       # fitted to the H100's single wgmma, in tests/hardware/hopper.cu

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

# Latencies are assumed, as are the lanes that have no comment.
units:
  fp32:           {pipe: fma, lanes: 32, latency: 4, compiled_latency: 4}   # TechPowerUp: 128 an SM
  fp64:           {pipe: fp64, lanes: 16, latency: 8, compiled_latency: 8}   # TechPowerUp: half the FP32 rate
  fp16:           {pipe: fp16, lanes: 32, latency: 6, compiled_latency: 6}   # as the GA100
  matrix:         {pipe: tensor, lanes: 32, latency: 19, compiled_latency: 19}   # Luo et al.: wgmma.m64n32k16 takes 16 cycles
  int:            {pipe: alu, lanes: 16, latency: 4, compiled_latency: 4}
  int_multiply:   {pipe: fma_heavy, lanes: 16, latency: 4, compiled_latency: 4}   # assumed: as on the GA102
  transcendental: {pipe: xu, lanes: 4, latency: 18}
  convert:        {pipe: xu, lanes: 4, latency: 17}              # as the GA100
  special:        {pipe: s2r, lanes: 16, latency: 20}
  scalar:         {pipe: uniform, lanes: 1, latency: 4, compiled_latency: 4}
  branch:         {pipe: branch, lanes: 1, latency: 12}
  control:        {pipe: branch, lanes: 1, latency: 2}

shared:
  size: 228 KiB             # MT4G
  max_per_block: 227 KiB
  reserved_per_block: 1 KiB # as the GA100
  granule: 128              # assumed
  banks: 32                 # as the GA100
  latency: 24               # as the GA100
  queue_cycles: 32          # assumed
  pairs_phases: true        # as the GA100
  in_l1: true               # as the GA100
  barrier_latency: 36       # fitted to the H100's arrive_and_wait, in tests/hardware/hopper.cu
  barrier_interval: 3       # the same
  carve_outs_kib: 0, 8, 16, 32, 64, 100, 132, 164, 196   # CUDA's occupancy calculator

l1:
  size: 256 KiB             # assumed
  least_size: 28 KiB        # as the GA100
  ways: 16                  # assumed
  line_bytes: 128           # as the GA100
  sector_bytes: 32          # as the GA100
  policy: lru               # assumed
  latency: 32               # gpu-benches
  bytes_per_cycle: 128      # as the GA100
  lanes_per_cycle: 32       # as the GA100
  tag_banks: 4              # as the GA100
  queue: 20                 # as the GA100
  miss_queue: 1024          # the H100's micro/misses: one SM keeps over 700 lines on their way
  returns_in_order: true    # the H100's micro/stream, whose latency grows with the warps that wait
  store_queue: 192          # assumed: enough for the port's rate
  stores_hold_data_path: true # HeCBench's kernels that scatter loads and stores
  write_allocate: true      # assumed

tma:
  latency: 10               # assumed
  bytes_per_cycle: 128      # assumed: the L1's data path
  reduce_bytes_per_cycle: 21.3 # fitted to Accel-Sim's tma_bulk on the H200, with one block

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
  bytes_per_cycle: 128      # micro/misses
  store_bytes_per_cycle: 32 # as the GA100
  cluster_bytes_per_cycle: 768 # fitted to Accel-Sim's l2_bw on the H200, whose loads coalesce
  mask_cycles: 1            # as the GA100

# The GCC of each GPC.
cluster_code_cache:
  size: 128 KiB             # assumed
  ways: 4                   # assumed
  latency: 168              # assumed: as the L2's, so that it only spares the L2 the requests of each SM

l2:
  ways: 16                  # assumed
  line_bytes: 128           # as the GA100
  sector_bytes: 32          # as the GA100
  policy: lru               # assumed
  latency: 168              # fitted to gpu-benches' 280 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 0.5   # assumed: as many as on the GA100
  interleave_bytes: 512     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 52       # fitted to gpu-benches' 10,000 GB/s on a 6,144-bit bus
  coalesced_loads: 3        # fitted to the H100's count of sectors for nbody
  fetch_bytes: 64           # as the GA100
  fills_partial_writes: true # as the GA100
  atomic_cycles: 1.17       # fitted to micro/atomics
  float_atomic_cycles: 3.5  # the H100's micro/atomics
  dirty_share: 0.5          # the H100's counters: a stream leaves 24 MB unwritten
  stores_hit: true          # the H100's counters
  merges_atomics: false     # assumed
  chiplets: 2               # as the GA100
  peer_latency: 190         # as the GA100
  topology: homed           # as the GA100

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  write_batch: 40           # fitted to micro/stream's copies
  latency_ns: 112           # fitted to gpu-benches' 685 cycles from the core

pcie:
  generation: 5             # specification
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 14     # as the GA100
