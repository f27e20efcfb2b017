source: exercise.cu
compiler: clang
isa: ptx
params: {n: 128, seed: 0}   # The grader chooses the seed at random.
buffers:
  a: {type: f32, count: n * n, uniform: [-1, 1], seed: seed}
  result: {type: f32, count: n * n}
launches:
  - {kernel: gram, grid: [n / 16, n / 16], block: [16, 16], args: [a, result, {i32: n}]}
expect:
  result: {reference: reference.cpp, atol: 1.0e-3}
  counters:
    dram.read_bytes: {max: 1.1 * 2 ^ 20}
