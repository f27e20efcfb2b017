source: arrays.cu
params: {variant: 2, n: 256}
defines: {VARIANT: variant}
buffers:
  a: {type: f32, count: n * n, fill: 1}
  b: {type: f32, count: n * n, fill: 2}
  c: {type: f32, count: n * n}
launches:
  - {kernel: add, grid: [n / 16, n / 16], block: [16, 16], args: [a, b, c, {i32: n}]}
expect:
  c: {fill: 3}
