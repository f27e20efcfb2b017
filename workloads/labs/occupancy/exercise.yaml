source: exercise.cu
compiler: clang
isa: ptx
params: {threads: 108 * 64, count: 128, seed: 0}   # The grader chooses the seed at random.
buffers:
  values: {type: i32, count: threads * count, uniform: [-1000000, 1000000], seed: seed}
  sums: {type: i32, count: threads}
launches:
  - {kernel: sum, grid: 108, block: 64, args: [values, sums, {i32: count}]}
expect:
  sums: {reference: reference.cpp}
  counters:
    time_us: {max: 15}
