source: exercise.cu
compiler: clang
isa: ptx
params: {n: 256, seed: 0}   # The grader chooses the seed at random.
buffers:
  a: {type: f32, count: n * n, uniform: [-1, 1], seed: seed}
  b: {type: f32, count: n * n, uniform: [-1, 1], seed: seed + 1}
  sum: {type: f32, count: n * n}
launches:
  - {kernel: add, grid: [n / 32, n / 32], block: [32, 32], args: [a, b, sum, {i32: n}]}
expect:
  sum: {reference: reference.cpp}
  counters:
    l1.requests: {max: 3 * n * n / 32}
