# Coalescing: words that lie 1, 2, 4... words apart across the whole buffer, then at random.
source: stream.cu
params: {words: 262144, strides: 7}
buffers:
  a: {type: u32, count: words, iota: true}
  b: {type: u32, count: words}
  out: {type: u32, count: 1}
launches:
  - repeat: strides
    index: k
    launches:
      - {kernel: read_strided, grid: 8 * gpu.cores, block: 256, args: [a, out, {u32: words / 2 ^ k}, {u32: 2 ^ k}]}
  - {kernel: gather, grid: 8 * gpu.cores, block: 256, args: [a, out, {u32: words / 16}, {u32: words - 1}]}
  - repeat: strides
    index: k
    launches:
      - {kernel: write_strided, grid: 8 * gpu.cores, block: 256, args: [b, {u32: words / 2 ^ k}, {u32: 2 ^ k}]}
