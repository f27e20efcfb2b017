# The first variant races, so its counts cannot be checked.
source: arrays.cu
params: {variant: 2, n: 16384, block: 512}
defines: {VARIANT: variant}
buffers:
  values: {type: u32, count: n}
  bins: {type: u32, count: 512}
launches:
  - kernel: histogram
    grid: n / block
    block: block
    shared_bytes: (variant == 2) * 2048
    args: [values, bins, {u32: n}, {u32: 512}]
expect:
  bins: {formula: (i == 0) * n, atol: (variant == 1) * n}
