# NVIDIA's G80, the first Tesla chip. Cycles are those of the shader clock. Sources are listed in docs/guide/gpus.md. A value
# with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_10
  cores_per_group: 2        # a TPC

dispatch:
  start_cycles: 2000
  latency: 200
  cycles_per_warp: 1
  host_overhead_us: 8
  max_launches: 1

core:
  warp_size: 32
  schedulers: 1
  scheduler: lrr
  warps_per_level: 4
  issue_interval: 2         # the scheduler runs at half the shader clock
  issue_width: 1
  dependences: scoreboard
  divergence: stack
  max_warps: 24             # compute capability 1.0
  max_blocks: 8             # compute capability 1.0
  barriers: 8
  max_block_threads: 512    # compute capability 1.0
  barrier_latency: 24

registers:
  size: 32 KiB              # compute capability 1.0
  granule: 1
  max_per_thread: 124
  banks: 4
  reuse: false
  scalars: 0
  scalar_granule: 1

# A warp takes four cycles on the eight lanes. A whole-word product takes four trips through their 24-bit multipliers.
units:
  fp32:           {pipe: sp, lanes: 8, latency: 24}              # TechPowerUp: 8 lanes
  int:            {pipe: sp, lanes: 8, latency: 24}
  int_multiply:   {pipe: sp, lanes: 2, latency: 96}
  convert:        {pipe: sp, lanes: 8, latency: 24}
  special:        {pipe: sp, lanes: 8, latency: 24}
  transcendental: {pipe: sfu, lanes: 2, latency: 28}
  branch:         {pipe: branch, lanes: 1, latency: 24}
  control:        {pipe: branch, lanes: 1, latency: 4}
  fp64:           {pipe: dp, lanes: 1, latency: 48}              # only from the GT200 on
  fp16:           {pipe: sp, lanes: 8, latency: 24}              # no instruction uses these three
  matrix:         {pipe: sp, lanes: 8, latency: 24}
  scalar:         {pipe: sp, lanes: 1, latency: 24}

shared:
  size: 16 KiB              # compute capability 1.0
  max_per_block: 16 KiB
  reserved_per_block: 0
  granule: 512
  banks: 16                 # compute capability 1.0: a half-warp at a time
  pass_cycles: 2
  replays: true
  latency: 34
  queue_cycles: 16
  pairs_phases: false
  in_l1: false

# No cache holds global data. These describe the path to memory, on which a request is one transaction.
l1:
  size: 0
  least_size: 0
  coalescing: strict        # compute capability 1.0
  ways: 1
  line_bytes: 128
  sector_bytes: 32
  policy: lru
  latency: 60
  bytes_per_cycle: 32
  lanes_per_cycle: 8
  queue: 8
  miss_queue: 96
  write_allocate: false

# Each stands for two or three levels.
constant:
  size: 8 KiB
  ways: 4
  line_bytes: 64
  sector_bytes: 64
  policy: lru
  latency: 40
  per_group: true
  prefetch_lines: 0

instruction:
  size: 32 KiB
  ways: 4
  line_bytes: 128
  sector_bytes: 128
  policy: lru
  latency: 8
  per_group: true
  prefetch_lines: 4

network:
  latency: 80
  bytes_per_cycle: 14       # 32 bytes at the graphics clock
  per_group: true           # the SMs of a TPC share its path to memory

# With no L2, these describe the memory partitions. Addresses are not hashed, so strides can camp on one.
l2:
  size: 0
  ways: 1
  line_bytes: 128
  sector_bytes: 32
  policy: lru
  latency: 40
  slices: 0
  slices_per_channel: 1
  interleave_bytes: 256
  hash: modulo
  bytes_per_cycle: 32
  store_bytes_per_cycle: 6.7 # fitted to SHOC's writes on the C1060
  atomic_cycles: 40
  merges_atomics: false
  topology: private

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 32
  scheduler: first_ready    # assumed
  efficiency: 0.8           # calibration: fitted to SHOC's streams on the C1060
  latency_ns: 100

pcie:
  generation: 1             # specification
  efficiency: 0.75          # fitted to SHOC's 6.0 GB/s on the C1060
  latency_us: 8             # assumed
  pageable_gb_per_s: 2.5    # assumed
  copy_engines: 0           # compute capability 1.0
