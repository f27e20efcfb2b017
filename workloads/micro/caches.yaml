# Cache bandwidth: the whole chip over footprints that double from 32 KiB, then 1, 2, 4... blocks over `l2_bytes`.
source: stream.cu
params: {sizes: 3, grids: 2, l2_bytes: 131072, trips: 4}
buffers:
  a: {type: u32, count: 8192 * 2 ^ (sizes - 1), iota: true}
  out: {type: u32, count: 1}
launches:
  - repeat: sizes
    index: k
    launches:
      - {kernel: reread<unsigned>, grid: 2 * gpu.cores, block: 512, args: [a, out, {u32: 32768 * 2 ^ k}, {i32: trips}]}
      - {kernel: reread<uint4>, grid: 2 * gpu.cores, block: 512, args: [a, out, {u32: 32768 * 2 ^ k}, {i32: trips}]}
  - repeat: grids
    index: k
    launches:
      - {kernel: reread<uint4>, grid: 2 ^ k, block: 512, args: [a, out, {u32: l2_bytes}, {i32: trips}]}
