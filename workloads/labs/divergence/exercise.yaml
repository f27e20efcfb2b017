source: exercise.cu
compiler: clang
isa: ptx
params: {n: 4096, run: 1, most: 33, seed: 0}   # The grader chooses the seed at random.
targets:
  amd: {params: {most: 28}}
buffers:
  values: {type: u32, count: n, uniform: [0, 2 ^ 32], seed: seed}
launches:
  - {kernel: work, grid: n / 256, block: 256, args: [values, {i32: 256}]}
expect:
  values: {reference: host.cpp}
  counters:
    warp_instructions: {max: most * n}   # About 58% of the starter's.
