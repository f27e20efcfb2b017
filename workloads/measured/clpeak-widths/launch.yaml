source: widths.cl
params: {type: float, integer: 0, width: 1, part: 4, count: 2048, blocks: 2}
defines: {TYPE: type, INTEGER: integer, WIDTH: width, PART: "min(width, part)", COUNT: count,
          UNROLLED: "min(512, count / width)"}
buffers:
  out: {type: u32, count: 512 * blocks}
  seed: {type: u32, count: 32}
launches:
  - {kernel: chain, grid: blocks, block: 256, args: [out, seed]}
