source: hopper.cu
compiler: nvcc
params: {trips: 1024}
buffers:
  out: {type: u32, count: 8192}
launches:
  - {kernel: arrive_and_wait, grid: 1, block: 32, args: [{i32: trips}]}
  - {kernel: arrive_and_wait, grid: 1, block: 256, args: [{i32: trips}]}
  - {kernel: cluster_barriers, grid: 2, block: 32, args: [{i32: trips}]}
  - {kernel: chase_neighbour, grid: 2, block: 32, args: &args [out, {i32: trips}]}
  - repeat: 5   # 128 bytes to 32 KiB.
    index: k
    launches:
      - {kernel: bulk_copy, grid: 1, block: 1, args: [out, {u32: 128 * 4 ^ k}, {i32: trips}]}
  - {kernel: f16_n16_once, grid: 1, block: 128, args: *args}
  - {kernel: f16_n16_eight_times, grid: 1, block: 256, args: *args}
  - {kernel: f16_n64_once, grid: 1, block: 128, args: *args}
  - {kernel: f16_n64_eight_times, grid: 1, block: 256, args: *args}
  - {kernel: f16_n128_once, grid: 1, block: 128, args: *args}
  - {kernel: f16_n128_eight_times, grid: 1, block: 256, args: *args}
  - {kernel: f16_n256_once, grid: 1, block: 128, args: *args}
  - {kernel: f16_n256_eight_times, grid: 1, block: 256, args: *args}
  - {kernel: tf32_n128_once, grid: 1, block: 128, args: *args}
  - {kernel: tf32_n128_eight_times, grid: 1, block: 256, args: *args}
  - {kernel: e4m3_n128_once, grid: 1, block: 128, args: *args}
  - {kernel: e4m3_n128_eight_times, grid: 1, block: 256, args: *args}
  - {kernel: s8_n128_once, grid: 1, block: 128, args: *args}
  - {kernel: s8_n128_eight_times, grid: 1, block: 256, args: *args}
