# The sum is stored only if it is `wanted`, which the timed runs never meet. Three trips take 0 to 5.
source: mixbench.cu
params: {type: float, trips: 3, blocks: 64, wanted: 100, bytes: 4}
defines: {T: type, TRIPS: trips}
buffers:
  data: {type: f32, count: 512 * bytes * blocks}
launches:
  - {kernel: mix, grid: blocks, block: 256, args: [data, {i32: 1}, {i32: wanted}]}
expect:
  data: {formula: (i % 2048 < 256) * wanted}
