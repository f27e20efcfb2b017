# One chain in one warp, then four chains in each of 16 warps.
source: tensor.cu
params: {trips: 128}
buffers:
  zeros: {type: u32, count: 2048}
launches:
  - {kernel: copy_and_wait, grid: 1, block: 32, args: &args [zeros, {i32: trips}]}
  - {kernel: copy_and_wait, grid: 1, block: 512, args: *args}
  - {kernel: load_matrices<1>, grid: 1, block: 32, args: *args}
  - {kernel: load_matrices<4>, grid: 1, block: 512, args: *args}
  - {kernel: "multiply<HalfFma, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<HalfFma, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<F16K16, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<F16K16, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<F16K8, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<F16K8, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<F16SumsK16, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<F16SumsK16, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<Bf16K16, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<Bf16K16, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<Tf32K8, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<Tf32K8, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<Int8K32, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<Int8K32, 4>", grid: 1, block: 512, args: *args}
  - {kernel: "multiply<F64K4, 1>", grid: 1, block: 32, args: *args}
  - {kernel: "multiply<F64K4, 4>", grid: 1, block: 512, args: *args}
