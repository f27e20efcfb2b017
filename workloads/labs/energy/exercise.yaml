source: exercise.cu
compiler: clang
isa: ptx
params: {n: 640, depth: 64, seed: 0}   # The grader chooses the seed at random.
buffers:
  a: {type: f32, count: n * depth, uniform: [-1, 1], seed: seed}
  b: {type: f32, count: depth * n, uniform: [-1, 1], seed: seed + 1}
  c: {type: f32, count: n * n}
launches:
  - {kernel: multiply, grid: [n / 64, n / 64], block: [16, 16], args: [a, b, c, {i32: n}, {i32: depth}]}
expect:
  c: {reference: reference.cpp, atol: 1.0e-4}
  counters:
    energy.total_j: {max: 0.0028}
