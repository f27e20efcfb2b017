# One chain in one warp, then four chains in each thread of a block of 512.
source: pipes.cu
params: {trips: 4}
buffers:
  ones: {type: i32, count: 1024, fill: 1}
  out: {type: f32, count: 512}
launches:
  - {kernel: latency<Add32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Add32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Fma32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Fma32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Max32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Max32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Divide32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Divide32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Sqrt32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Sqrt32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Log32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Log32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Sine32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Sine32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Floor32>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Floor32>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<ToIntAndBack>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<ToIntAndBack>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Add64>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Add64>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Fma64>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Fma64>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Divide64>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Divide64>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<ToFloatAndBack>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<ToFloatAndBack>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<AddInt>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<AddInt>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Logic>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Logic>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Shift>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Shift>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<MadInt>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<MadInt>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<MultiplyHigh>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<MultiplyHigh>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<DivideInt>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<DivideInt>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<CountBits>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<CountBits>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Choose>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Choose>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<AddLong>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<AddLong>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<MadLong>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<MadLong>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Shuffle>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Shuffle>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
  - {kernel: latency<Ballot>, grid: 1, block: gpu.warp_size, args: [ones, out, {i32: 4 * trips}]}
  - {kernel: rate<Ballot>, grid: 1, block: 512, args: [ones, out, {i32: trips}]}
