// C = A * B with Hopper's wgmma, which reads both matrices straight from shared memory. Two groups of four warps
// share a tile of 128 by 128, and copies run two steps ahead of the products. n is a multiple of 128.
#include <cuda_fp16.h>

constexpr int kTile = 128, kDepth = 64, kStages = 3;
// A panel is 64 rows of 64 halves. A stage has two of A's, one above the other, then two of B's, side by side.
constexpr unsigned kPanelBytes = 64 * 128, kStageBytes = 4 * kPanelBytes;

// The 128-byte swizzle: a row's eight pieces change places by the row's number.
__device__ void start_copy(unsigned panel, const half* from, int n) {
#pragma unroll
  for (int top = 0; top < 64; top += 32) {
    const unsigned row = top + threadIdx.x / 8, piece = threadIdx.x % 8;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(panel + 128 * row + 16 * (piece ^ row % 8)),
                 "l"(from + row * n + 8 * piece)
                 : "memory");
  }
}

// The address, the bytes to the next panel and to the next eight rows, each in sixteens, then the swizzle.
__device__ unsigned long long describe(unsigned address) {
  return address >> 4 | kPanelBytes >> 4 << 16 | 1024ULL >> 4 << 32 | 1ULL << 62;
}

#define FOUR(at) "+f"(sums[at]), "+f"(sums[at + 1]), "+f"(sums[at + 2]), "+f"(sums[at + 3])
#define SIXTEEN(at) FOUR(at), FOUR(at + 4), FOUR(at + 8), FOUR(at + 12)

__device__ __forceinline__ void multiply(float (&sums)[64], unsigned a, unsigned b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, 1, 1, 1, 0, 1;"
      : SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)
      : "l"(describe(a)), "l"(describe(b)));
}

__global__ void __launch_bounds__(256) hgemm(const half* a, const half* b, float* c, int n) {
  extern __shared__ __align__(1024) char stages[];
  const auto stage = [](int step) { return unsigned(__cvta_generic_to_shared(stages)) + step % kStages * kStageBytes; };
  const auto fetch = [&](int step) {
    if (step < n / kDepth) {
#pragma unroll
      for (int part = 0; part < 2; ++part) {
        start_copy(stage(step) + part * kPanelBytes, a + (blockIdx.y * kTile + 64 * part) * n + step * kDepth, n);
        start_copy(stage(step) + (2 + part) * kPanelBytes, b + step * kDepth * n + blockIdx.x * kTile + 64 * part, n);
      }
    }
    asm volatile("cp.async.commit_group;");
  };

  float sums[64] = {};
  fetch(0);
  fetch(1);
  for (int step = 0; step < n / kDepth; ++step) {
    asm volatile("cp.async.wait_group 1; fence.proxy.async;" ::: "memory");
    __syncthreads();
    asm volatile("wgmma.fence.sync.aligned;");
#pragma unroll
    for (int k = 0; k < kDepth; k += 16)
      multiply(sums, stage(step) + threadIdx.x / 128 * kPanelBytes + 2 * k, stage(step) + 2 * kPanelBytes + 128 * k);
    asm volatile("wgmma.commit_group.sync.aligned;");
    fetch(step + 2);
    asm volatile("wgmma.wait_group.sync.aligned 0;" : SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)::"memory");
  }
  const int lane = threadIdx.x % 32;
  c += (blockIdx.y * kTile + threadIdx.x / 32 * 16 + lane / 4) * n + blockIdx.x * kTile + lane % 4 * 2;
#pragma unroll
  for (int part = 0; part < kTile / 8; ++part) {
    *(float2*)(c + 8 * part) = make_float2(sums[4 * part], sums[4 * part + 1]);
    *(float2*)(c + 8 * part + 8 * n) = make_float2(sums[4 * part + 2], sums[4 * part + 3]);
  }
}
