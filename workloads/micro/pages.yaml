# As chase.yaml, with one node in each 2 MiB page and no L1, so that only the translation gets slower.
source: chase.cu
params: {least: 4 * stride, sizes: 3, per_doubling: 1, stride: 2097280, steps: 256}
buffers:
  next: {type: u32, count: ceil(least * 2 ^ ((sizes - 1) / per_doubling) / 4)}
  out: {type: u32, count: 256}
launches:
  - repeat: sizes
    index: k
    launches:
      - kernel: link
        grid: 64
        block: 256
        args: [next, &nodes {u32: floor(least * 2 ^ (k / per_doubling) / stride)}, &stride {u32: stride / 4}]
      - {kernel: chase_past_l1, grid: 1, block: 256, args: [next, out, *nodes, *stride, {i32: steps}]}
      - {kernel: chase_past_l1, grid: 1, block: 256, args: [next, out, *nodes, *stride, {i32: 2 * steps}]}
