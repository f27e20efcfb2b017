source: filters.cu
params: {variant: 3, n: 64, width: 5, channels: 1, side: 16, outputs: side - (variant == 3) * (width - 1)}
defines: {VARIANT: variant}
symbols:
  weights: {type: f32, fill: 1 / 128}
buffers:
  in: {type: f32, count: n * n * channels, fill: 1}
  mask: {type: f32, count: width * width, fill: 1 / 128}
  out: {type: f32, count: n * n * channels}
launches:
  - kernel: filter_2d
    grid: [ceil(n / outputs), ceil(n / outputs)]
    block: [side, side]
    shared_bytes: (variant == 3) * 4 * side * side
    args: [in, mask, out, {i32: n}, {i32: width}, {i32: channels}]
expect:
  out:
    formula: >-
      min(width, min(floor(i / channels) % n, n - 1 - floor(i / channels) % n) + (width + 1) / 2) *
      min(width, min(floor(i / channels / n), n - 1 - floor(i / channels / n)) + (width + 1) / 2) / 128
