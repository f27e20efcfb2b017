source: exercise.cl
params: {n: 20480, seed: 0}   # The grader chooses the seed at random.
buffers:
  values: {type: f32, count: n, uniform: [0, 8], seed: seed}
launches:
  - {kernel: sum_squares, grid: n / 256, block: 256, args: [values]}
expect:
  values: {reference: reference.cpp, rtol: 1.0e-4}
  counters:
    time_us: {max: 18}
