# NVIDIA's GV100 chip, of Volta. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_70
  cores_per_group: 2        # as the GA100

dispatch:
  start_cycles: 1400        # assumed: 1 us
  latency: 265              # fitted to gpu-benches' streams of one small block an SM
  cycles_per_block: 1.2     # as the GA100
  cycles_per_warp: 0.5      # assumed
  code_prefetch_bytes: 0    # open-gpu-doc: Volta's launch descriptor cannot ask for it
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
  max_warps: 64             # Jia et al.
  max_blocks: 32            # CUDA's occupancy calculator
  barriers: 32              # assumed never to limit
  max_block_threads: 1024   # as the GA100
  barrier_latency: 11       # as the GA100
  barrier_interval: 2       # as the GA100
  exit_waits_for_stores: false # as the GA100

registers:
  size: 256 KiB             # as the GA100
  granule: 8                # assumed
  max_per_thread: 255       # as the GA100
  banks: 2                  # Jia et al.
  reuse: true               # as the GA100
  read_window: 3            # as the GA100
  read_latency: 10          # assumed
  scalars: 0
  scalar_granule: 1

# Latencies that have no comment are assumed, as are the lanes.
units:
  fp32:           {pipe: fma, lanes: 16, latency: 4, compiled_latency: 4} # TechPowerUp; Jia et al.
  fp64:           {pipe: fp64, lanes: 8, latency: 8, compiled_latency: 8} # TechPowerUp; Jia et al.
  fp16:           {pipe: fp16, lanes: 16, latency: 6, compiled_latency: 6} # TechPowerUp; Jia et al.
  matrix:         {pipe: tensor, lanes: 8, latency: 12, compiled_latency: 12} # specification: 512 FP16 products an SM
  int:            {pipe: alu, lanes: 16, latency: 4, compiled_latency: 4}
  int_multiply:   {pipe: fma, lanes: 16, latency: 4, compiled_latency: 4} # as the GA100
  transcendental: {pipe: xu, lanes: 4, latency: 18}
  convert:        {pipe: xu, lanes: 4, latency: 17}              # as the GA100
  special:        {pipe: s2r, lanes: 16, latency: 20}
  scalar:         {pipe: uniform, lanes: 1, latency: 4, compiled_latency: 4} # no instruction uses it
  branch:         {pipe: branch, lanes: 1, latency: 12}
  control:        {pipe: branch, lanes: 1, latency: 2}

shared:
  size: 96 KiB              # Jia et al.
  max_per_block: 96 KiB     # as if the kernel had opted in to more than 48 KiB
  reserved_per_block: 0
  granule: 256              # CUDA's occupancy calculator
  banks: 32                 # as the GA100
  latency: 19               # Jia et al.
  queue_cycles: 32          # assumed
  pairs_phases: true        # as the GA100
  in_l1: true               # as the GA100
  carve_outs_kib: 0, 8, 16, 32, 64 # CUDA's occupancy calculator

l1:
  size: 128 KiB             # Jia et al.
  least_size: 32 KiB        # what the largest carve-out leaves
  ways: 16                  # assumed
  line_bytes: 128           # MT4G
  sector_bytes: 32          # MT4G
  policy: lru               # assumed
  latency: 28               # gpu-benches
  bytes_per_cycle: 128      # gpu-benches
  lanes_per_cycle: 32       # as the GA100
  tag_banks: 4              # as the GA100
  queue: 20                 # as the GA100
  miss_queue: 1024          # as the GA100
  returns_in_order: true    # as the GA100
  store_queue: 192          # assumed: enough for the port's rate
  stores_hold_data_path: true # as the GA100
  write_allocate: true      # assumed

# NVIDIA's L1.5, with its L1 in front.
constant:
  size: 64 KiB              # as the GA100
  ways: 4                   # assumed
  line_bytes: 64            # as the GA100
  sector_bytes: 64          # assumed
  policy: lru               # assumed
  latency: 27               # Jia et al.
  per_group: false          # assumed
  prefetch_lines: 0         # assumed
  front_size: 2 KiB         # Jia et al.
  front_latency: 62         # fitted to the 89 cycles of Jia et al.

# As the GA100, where no source is given.
instruction:
  size: 128 KiB             # Jia et al.
  ways: 4
  line_bytes: 128
  sector_bytes: 128
  policy: lru
  latency: 8
  per_group: false
  prefetch_lines: 5
  l0_size: 12 KiB           # Jia et al.
  l0_latency: 78            # as the GA100
  l0_prefetch_lines: 16     # as the GA100

network:
  latency: 40               # assumed share of the L2's latency
  bytes_per_cycle: 64       # assumed
  store_bytes_per_cycle: 32 # as the GA100
  mask_cycles: 1            # as the GA100

# The GCC of each GPC.
cluster_code_cache:
  size: 128 KiB             # assumed
  ways: 4                   # assumed
  latency: 104              # assumed: as the L2's, so that it only spares the L2 the requests of each SM

l2:
  ways: 16                  # assumed
  line_bytes: 128           # MT4G
  sector_bytes: 32          # MT4G
  policy: lru               # assumed
  latency: 104              # fitted to gpu-benches' 212 cycles from the core
  slices: 0                 # follows the channels
  slices_per_channel: 1     # assumed: 96 KiB each
  interleave_bytes: 512     # assumed
  hash: scrambled           # assumed
  bytes_per_cycle: 27.6     # fitted to gpu-benches' 2,440 GB/s
  fetch_bytes: 64           # Jia et al.
  fills_partial_writes: true # as the GA100
  atomic_cycles: 1          # assumed
  float_atomic_cycles: 3.5  # as the GA100
  dirty_share: 0.5          # as the GA100
  stores_hit: true          # as the GA100
  merges_atomics: false     # assumed
  store_bytes_per_cycle: 32 # as the GA102

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  latency_ns: 108           # fitted to gpu-benches' 425 cycles from the core

pcie:
  generation: 3             # TechPowerUp
  efficiency: 0.8           # assumed
  latency_us: 2             # assumed
  pageable_gb_per_s: 10     # assumed
