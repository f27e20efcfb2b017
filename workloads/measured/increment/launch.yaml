source: increment.cu
params: {n: 65536}
buffers:
  in: {type: i32, count: n, iota: true}
  out: {type: i32, count: n}
launches:
  - {kernel: increment, grid: n / 512, block: 512, args: [out, in, {i32: n}, {i32: 5}]}
expect:
  out: {formula: i + 1}
