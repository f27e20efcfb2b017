source: products.cu
params: {variant: 2, n: 128, block: 64}
defines: {VARIANT: variant}
buffers:
  matrix: {type: u32, count: n * n, iota: true}
  vector: {type: u32, count: n, fill: 2}
  out: {type: u32, count: "max(n, block)"}
launches:
  - kernel: matrix_vector
    grid: ceil(n / block)
    block: block
    shared_bytes: (variant == 2) * 4 * block
    args: [matrix, vector, out, {u32: n}]
expect:
  out: {formula: 2 * i * n * n + n * (n - 1)}
