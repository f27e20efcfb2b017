source: arrays.cu
params: {n: 256}
defines: {VARIANT: 1}
buffers:
  rgb: {type: u8, count: 3 * n * n, fill: 150}
  gray: {type: u8, count: n * n}
launches:
  - {kernel: to_gray, grid: [n / 16, n / 16], block: [16, 16], args: [rgb, gray, {i32: n}]}
expect:
  gray: {fill: floor(0.99 * 150)}
