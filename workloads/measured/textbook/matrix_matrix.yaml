# The third variant's grid is four times as wide as it need be, as was timed.
source: products.cu
params: {variant: 2, n: 64, tile: 16}
defines: {VARIANT: variant}
buffers:
  a: {type: u32, count: n * n, iota: true}
  b: {type: u32, count: n * n, fill: 2}
  c: {type: u32, count: n * n}
launches:
  - kernel: matrix_matrix
    grid: ["(variant == 3 ? 2 : 1) * n / tile", n / tile]
    block: [tile, tile]
    shared_bytes: (variant > 1) * variant * 4 * tile * tile
    args: [a, b, c, {u32: n}, {u32: tile}]
expect:
  c: {formula: 2 * floor(i / n) * n * n + n * (n - 1)}
