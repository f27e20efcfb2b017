# With `surplus`, the grid has a thread for every output although each makes several, as on the A100.
source: dedispersion.cu
params: {samples: 64, measures: 64, bx: 4, by: 32, tx: 2, ty: 1, spread_x: 1, spread_y: 0, surplus: 0}
defines: {SAMPLES: samples, MEASURES: measures, BX: bx, BY: by, TX: tx, TY: ty, SPREAD_X: spread_x, SPREAD_Y: spread_y}
buffers:
  in: {type: u8, count: 1536 * (samples + 650), fill: 2}
  out: {type: f32, count: measures * samples}
  shifts:
    type: f32
    count: 1536
    formula: 4148.808 * ((1425 + 0.1953125 * i) ^ -2 - (1425 + 0.1953125 * 1535) ^ -2) / 0.00004096
launches:
  - kernel: dedisperse
    grid: [ceil(samples / bx / tx ^ (1 - surplus)), ceil(measures / by / ty ^ (1 - surplus))]
    block: [bx, by]
    args: [in, out, shifts]
expect:
  out: {fill: 2 * 1536}
