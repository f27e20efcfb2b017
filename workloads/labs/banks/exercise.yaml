source: exercise.cu
compiler: clang
isa: ptx
params: {blocks: 64, seed: 0}   # The grader chooses the seed at random.
buffers:
  values: {type: i32, count: 256 * blocks, uniform: [-1000000, 1000000], seed: seed}
  sums: {type: i32, count: blocks}
launches:
  - {kernel: sum, grid: blocks, block: 256, args: [values, sums]}
expect:
  sums: {reference: reference.cpp}
  counters:
    shared.bank_conflicts: {max: 0}
    l1.requests: {max: 17 * blocks}   # Each value is read once, and each sum written once.
    warp_instructions: {max: 600 * blocks}   # The starter takes 534 for a block on the A100.
