# One block, at strides of 0, 1, 2, 4... 32 elements.
source: shared.cu
params: {trips: 4}
buffers:
  out: {type: u32, count: 512}
launches:
  - {kernel: chase, grid: 1, block: 32, args: [out, {i32: 4 * trips}]}
  - repeat: 7
    index: k
    launches:
      - {kernel: load<unsigned>, grid: 1, block: 512, args: &args [out, {u32: floor(2 ^ (k - 1))}, {i32: trips}]}
      - {kernel: load<uint2>, grid: 1, block: 512, args: *args}
      - {kernel: load<uint4>, grid: 1, block: 512, args: *args}
      - {kernel: store<unsigned>, grid: 1, block: 512, args: *args}
      - {kernel: store<uint4>, grid: 1, block: 512, args: *args}
