# NVIDIA's GF100, the first Fermi chip. Cycles are those of the shader clock. Sources are listed in docs/guide/gpus.md. A
# value with no source is assumed.
terms: {core: SM, warp: warp, shared: shared memory}

chip:
  target: sm_20
  cores_per_group: 1

dispatch:
  start_cycles: 2000
  latency: 200
  cycles_per_warp: 2
  host_overhead_us: 7.6     # clpeak
  max_launches: 16          # compute capability 2.0

core:
  warp_size: 32
  schedulers: 2
  scheduler: gto
  warps_per_level: 4
  issue_interval: 2         # as the G80
  issue_width: 1
  dependences: scoreboard
  divergence: stack
  max_warps: 48             # compute capability 2.0
  max_blocks: 8             # as the G80
  barriers: 8
  max_block_threads: 1024   # compute capability 2.0
  barrier_latency: 24

registers:
  size: 128 KiB             # compute capability 2.0
  granule: 2
  max_per_thread: 63        # compute capability 2.0
  banks: 4
  reuse: false
  scalars: 0
  scalar_granule: 1

units:
  fp32:           {pipe: core, lanes: 16, latency: 18}           # TechPowerUp: 32 an SM
  int:            {pipe: core, lanes: 16, latency: 18}
  int_multiply:   {pipe: core, lanes: 8, latency: 20}            # clpeak: half the FP32 rate
  convert:        {pipe: core, lanes: 8, latency: 20}
  special:        {pipe: core, lanes: 8, latency: 24}
  transcendental: {pipe: sfu, lanes: 2, latency: 40}
  branch:         {pipe: branch, lanes: 1, latency: 24}
  control:        {pipe: branch, lanes: 1, latency: 4}
  fp64:           {pipe: dp, lanes: 2, latency: 36}              # clpeak: an eighth of the FP32 rate
  fp16:           {pipe: sp, lanes: 8, latency: 24}              # no instruction uses these three
  matrix:         {pipe: sp, lanes: 8, latency: 24}
  scalar:         {pipe: sp, lanes: 1, latency: 24}

# The 64 KiB are split 48 to 16. For the other split, set these three to 16 KiB.
shared:
  size: 48 KiB              # compute capability 2.0
  max_per_block: 48 KiB
  reserved_per_block: 0
  granule: 128
  banks: 32                 # compute capability 2.0
  pass_cycles: 2
  replays: true
  latency: 44
  queue_cycles: 16
  pairs_phases: false
  in_l1: true
  least_carve_out: 48 KiB

l1:
  size: 64 KiB              # TechPowerUp
  least_size: 16 KiB
  coalescing: sectors
  ways: 4
  line_bytes: 128
  sector_bytes: 128         # a miss fetches the whole line
  policy: lru
  latency: 48
  bytes_per_cycle: 64
  lanes_per_cycle: 16
  queue: 8
  miss_queue: 64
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
  latency: 70
  bytes_per_cycle: 16
  per_group: false

l2:
  size: 0
  ways: 8
  line_bytes: 128
  sector_bytes: 32
  policy: lru
  latency: 80
  slices: 0
  slices_per_channel: 2
  interleave_bytes: 256
  hash: scrambled
  bytes_per_cycle: 16
  store_bytes_per_cycle: 6.7 # as the G80
  atomic_cycles: 18
  merges_atomics: false
  topology: private

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  channel_bits: 64
  row_bytes: 4096
  queue: 32
  scheduler: first_ready    # assumed
  activate_gap_ns: 6
  refresh_ns: 60
  efficiency: 1
  latency_ns: 130

pcie:
  generation: 2             # specification
  efficiency: 0.75          # as the G80
  latency_us: 8             # assumed
  pageable_gb_per_s: 2.5    # assumed
  copy_engines: 1           # specification
