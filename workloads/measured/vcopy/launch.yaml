source: vcopy.cu
params: {n: 65536, launches: 1}
buffers:
  from: {type: f64, count: n, iota: true}
  to: {type: f64, count: n}
launches:
  - {kernel: copy, grid: n / 256, block: 256, args: [from, to, {i32: n}], repeat: launches}
expect:
  to: {iota: true}
