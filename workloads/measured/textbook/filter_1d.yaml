source: filters.cu
params: {variant: 4, n: 4096, width: 5, block: 512}
defines: {VARIANT: variant}
symbols:
  weights: {type: f32, fill: 1 / 128}
buffers:
  in: {type: f32, count: n, fill: 1}
  mask: {type: f32, count: width, fill: 1 / 128}
  out: {type: f32, count: n}
launches:
  - kernel: filter_1d
    grid: n / block
    block: block
    shared_bytes: (variant > 2) * 4 * (block + (variant == 3) * (width - 1))
    args: [in, mask, out, {i32: n}, {i32: width}]
expect:
  out: {formula: "min(width, min(i, n - 1 - i) + (width + 1) / 2) / 128"}
