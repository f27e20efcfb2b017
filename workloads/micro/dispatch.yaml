# Grids of 1, 4, 16... blocks, of 32, 256 and 1,024 threads.
source: dispatch.cu
params: {sizes: 7}
launches:
  - repeat: sizes
    index: k
    launches:
      - {kernel: nothing, grid: 4 ^ k, block: 32}
      - {kernel: nothing, grid: 4 ^ k, block: 256}
      - {kernel: nothing, grid: 4 ^ k, block: 1024}
