source: seb_v.cu
params: {step: 3, n: 128, tile: "step < 3 ? 16 * step : 128"}
defines: {STEP: step}
buffers:
  a: {type: f32, count: n * n, iota: true}
  b: {type: f32, count: n * n, iota: true}
  c: {type: f32, count: n * n}
launches:
  - kernel: sgemm
    grid: [n / tile, n / tile]
    block: ["step < 3 ? tile : 256", "step < 3 ? tile : 1"]
    args: [{i32: n}, {f32: 1}, a, b, {f32: 0}, c]
expect:
  c:
    formula: n * ((i - i % n) * (i % n + n * (n - 1) / 2) + (n - 1) * (i % n / 2 + n * (2 * n - 1) / 6))
    rtol: 1.0e-5
