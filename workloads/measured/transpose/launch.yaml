source: transpose.cu
params:
  variant: 8
  n: 256
  mirrors: variant > 2 && variant != 6
  turns: variant > 2 && variant != 7
defines: {VARIANT: variant}
buffers:
  in: {type: f32, count: n * n, iota: true}
  out: {type: f32, count: n * n}
launches:
  - {kernel: move_tile, grid: [n / 32, n / 32], block: [32, 8], args: [out, in, {i32: n}]}
expect:
  out:
    formula: >-
      32 * (mirrors ? floor(i % n / 32) * n + floor(i / n / 32) : floor(i / n / 32) * n + floor(i % n / 32)) +
      (turns ? i % 32 * n + floor(i / n) % 32 : floor(i / n) % 32 * n + i % 32)
