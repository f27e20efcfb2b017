source: boehm.cu
params:
  step: 6
  n: 128
  tile: "step <= 3 ? 32 : (step == 4 ? 64 : 128)"
  threads: "step <= 3 ? 1024 : (step == 4 ? 512 : 256)"
  rows: "step == 1 ? 32 : 1"
defines: {STEP: step}
buffers:
  a: {type: f32, count: n * n, iota: true}
  b: {type: f32, count: n * n, iota: true}
  c: {type: f32, count: n * n, fill: 1}
launches:
  - kernel: sgemm
    grid: [n / tile, n / tile]
    block: [threads / rows, rows]
    args: [{i32: n}, {f32: 0.5}, a, b, {f32: 3}, c]
expect:
  c:
    formula: 3 + n / 2 * ((i - i % n) * (i % n + n * (n - 1) / 2) + (n - 1) * (i % n / 2 + n * (2 * n - 1) / 6))
    rtol: 1.0e-5
