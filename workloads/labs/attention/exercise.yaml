source: exercise.cu
compiler: clang
isa: ptx
params: {n: 256, seed: 0}   # The grader chooses the seed at random.
buffers:
  q: {type: f32, count: n, uniform: [-12, 12], seed: seed + 1}
  k: {type: f32, count: n, uniform: [-12, 12], seed: seed + 2}
  v: {type: f32, count: n, uniform: [-1, 1], seed: seed + 3}
  scores: {type: f32, count: n * n}
  out: {type: f32, count: n}
launches:
  - {kernel: attend, grid: n / 32, block: 32, args: [q, k, v, scores, out, {i32: n}]}
expect:
  out: {reference: host.cpp, atol: 3.0e-4}
  counters:
    network.request_bytes: {max: 4 * n}
    instructions.memory: {max: n / 32 * (2 * n + 16)}   # Each warp reads each key and value once.
