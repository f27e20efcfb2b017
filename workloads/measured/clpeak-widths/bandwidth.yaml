source: widths.cl
params: {width: 1, part: 4, n: 65536}
defines: {TYPE: float, INTEGER: 0, WIDTH: width, PART: "min(width, part)", COUNT: 0, UNROLLED: 2}
buffers:
  in: {type: f32, count: n, fill: 2}
  out: {type: f32, count: n / 16 / width}
launches:
  - {kernel: sum_sixteen, grid: n / 4096 / width, block: 256, args: [in, out]}
expect:
  out: {fill: 32 * width}
