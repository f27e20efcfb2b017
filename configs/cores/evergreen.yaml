# AMD's Cypress, a TeraScale 2 chip. Sources are listed in docs/guide/gpus.md. A value with no source is assumed.
terms: {core: SIMD, warp: wavefront, shared: LDS}

chip:
  target: cypress
  cores_per_group: 5

dispatch:
  start_cycles: 2000
  latency: 150
  cycles_per_warp: 2
  host_overhead_us: 118     # clpeak
  max_launches: 1

# Two wavefronts take turns on the 16 units, four cycles each. Here each has half of the units for all eight cycles.
core:
  warp_size: 64             # AMD's guide
  schedulers: 2
  scheduler: oldest
  warps_per_level: 4
  issue_interval: 8
  issue_width: 4            # a bundle, and the sequencer's work for other wavefronts
  dependences: wait_counters
  divergence: exec_mask
  max_warps: 24
  max_blocks: 8
  barriers: 8
  max_block_threads: 256    # AMD's guide
  barrier_latency: 16
  clause_latency: 40

registers:
  size: 256 KiB             # AMD's guide
  granule: 4                # the instruction encoding
  max_per_thread: 512       # the instruction encoding
  banks: 4
  reuse: false
  scalars: 0
  scalar_granule: 1

# Every bundle takes the same time. The scalar pipe is the place that a wavefront holds for a whole ALU clause.
units:
  fp32:           {pipe: alu, lanes: 8, latency: 8}              # specification: 16 units of five slots
  int:            {pipe: alu, lanes: 8, latency: 8}
  int_multiply:   {pipe: alu, lanes: 8, latency: 8}
  transcendental: {pipe: alu, lanes: 8, latency: 8}
  convert:        {pipe: alu, lanes: 8, latency: 8}
  scalar:         {pipe: clause, lanes: 1, latency: 8}
  branch:         {pipe: branch, lanes: 1, latency: 40}
  control:        {pipe: control, lanes: 1, latency: 8}
  fp64:           {pipe: alu, lanes: 8, latency: 8}              # no instruction uses these four
  fp16:           {pipe: alu, lanes: 8, latency: 8}
  matrix:         {pipe: alu, lanes: 8, latency: 8}
  special:        {pipe: alu, lanes: 8, latency: 8}

shared:
  size: 32 KiB              # AMD's guide
  max_per_block: 32 KiB
  reserved_per_block: 0
  granule: 256
  banks: 32                 # AMD's guide: 128 bytes a cycle
  latency: 8
  queue_cycles: 32
  pairs_phases: false
  in_l1: false

l1:
  size: 8 KiB               # bit-tech
  least_size: 8 KiB
  ways: 8
  line_bytes: 64
  sector_bytes: 64
  policy: lru
  latency: 120
  bytes_per_cycle: 64       # bit-tech: 1 TB/s in all
  lanes_per_cycle: 16
  queue: 16
  miss_queue: 128
  write_allocate: false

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
  size: 48 KiB
  ways: 4
  line_bytes: 64
  sector_bytes: 64
  policy: lru
  latency: 8
  per_group: true
  prefetch_lines: 8

network:
  latency: 30
  bytes_per_cycle: 64

l2:
  ways: 16
  line_bytes: 64
  sector_bytes: 64
  policy: lru
  latency: 80
  slices: 0
  slices_per_channel: 1
  interleave_bytes: 256     # AMD's guide
  hash: modulo              # AMD's guide
  bytes_per_cycle: 64       # PC Ekspert: 435 GB/s in all
  atomic_cycles: 4
  merges_atomics: false
  topology: private

# The memory controller, and where it differs from the standard in configs/memory.
dram:
  queue: 64                 # assumed
  scheduler: first_ready    # assumed
  efficiency: 0.9           # calibration: fitted to clpeak's five widths
  bank_interleave_bytes: 256 # AMD's guide
  latency_ns: 200

pcie:
  generation: 2             # specification
  efficiency: 0.75
  latency_us: 8
  pageable_gb_per_s: 3.6    # clpeak
  copy_engines: 1
