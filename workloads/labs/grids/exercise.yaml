source: exercise.cu
compiler: clang
isa: ptx
params: {width: 100 + seed % 11, height: 37 + seed % 3, seed: 0}   # The grader chooses the seed at random.
buffers:
  image: {type: i32, count: width * height, fill: -1}
launches:
  - {kernel: number, grid: [3, 2], block: [16, 8], args: [image, {i32: width}, {i32: height}]}
expect:
  image: {iota: true}
