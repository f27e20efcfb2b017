# Over 1, 8, 64... words: the whole chip in global memory, and one block in shared memory.
source: atomics.cu
params: {trips: 1, spreads: 3}
buffers:
  ints: {type: u32, count: 256 + 8 ^ (spreads - 1)}
  floats: {type: f32, count: 256 + 8 ^ (spreads - 1)}
launches:
  - {kernel: add_and_wait, grid: 1, block: 1, args: [ints, {u32: 0}, {i32: 16 * trips}]}
  - {kernel: store_and_fence, grid: 1, block: 32, args: [ints, {i32: 16 * trips}]}
  - repeat: spreads
    index: k
    launches:
      - {kernel: add<unsigned>, grid: 4 * gpu.cores, block: 256, args: [ints, &mask {u32: 8 ^ k - 1}, {i32: trips}]}
      - {kernel: add<float>, grid: 4 * gpu.cores, block: 256, args: [floats, *mask, {i32: trips}]}
      - {kernel: add_and_wait, grid: 4 * gpu.cores, block: 256, args: [ints, *mask, {i32: trips}]}
  - repeat: 4
    index: k
    launches:
      - {kernel: add_shared<unsigned>, grid: 1, block: 256, args: [ints, *mask, {i32: 16 * trips}]}
      - {kernel: add_shared<float>, grid: 1, block: 256, args: [floats, *mask, {i32: trips}]}
