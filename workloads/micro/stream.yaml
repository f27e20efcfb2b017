# DRAM, from 1, 2, 4 and 8 blocks on each core.
source: stream.cu
params: {bytes: 1048576}
buffers:
  a: {type: u32, count: bytes / 4, iota: true}
  b: {type: u32, count: bytes / 4}
  out: {type: u32, count: 1}
launches:
  - repeat: 4
    index: k
    launches:
      - {kernel: read<unsigned>, grid: &grid 2 ^ k * gpu.cores, block: 256, args: [a, out, {u32: bytes}]}
      - {kernel: read<uint4>, grid: *grid, block: 256, args: [b, out, {u32: bytes}]}
      - {kernel: copy<unsigned>, grid: *grid, block: 256, args: [a, b, {u32: bytes}]}
      - {kernel: copy<uint4>, grid: *grid, block: 256, args: [a, b, {u32: bytes}]}
      - {kernel: write<unsigned>, grid: *grid, block: 256, args: [b, {u32: bytes}]}
      - {kernel: write<uint4>, grid: *grid, block: 256, args: [b, {u32: bytes}]}
