// The eight kernels of Ruetsch and Micikevicius, chosen by VARIANT. A block of 32 by 8 threads moves 32 by 32 floats.
enum { kCopy = 1, kSharedCopy, kNaive, kCoalesced, kPadded, kFineGrained, kCoarseGrained, kDiagonal };

__global__ void move_tile(float* out, const float* in, int n) {
  const int tx = threadIdx.x;
  const int ty = threadIdx.y;
  const int row = 32 * (VARIANT == kDiagonal ? blockIdx.x : blockIdx.y);
  const int column = 32 * (VARIANT == kDiagonal ? (blockIdx.x + blockIdx.y) % gridDim.x : blockIdx.x);
  const int from = (row + ty) * n + column + tx;
  if (VARIANT == kCopy || VARIANT == kNaive) {
    const int to = VARIANT == kCopy ? from : (column + tx) * n + row + ty;
    for (int i = 0; i < 32; i += 8) out[to + (VARIANT == kCopy ? i * n : i)] = in[from + i * n];
    return;
  }
  constexpr bool kMirrors = VARIANT != kSharedCopy && VARIANT != kFineGrained;
  constexpr bool kTurns = VARIANT != kSharedCopy && VARIANT != kCoarseGrained;
  __shared__ float tile[32][VARIANT >= kPadded ? 33 : 32];
  for (int i = 0; i < 32; i += 8) tile[ty + i][tx] = in[from + i * n];
  __syncthreads();
  const int to = kMirrors ? (column + ty) * n + row + tx : from;
  for (int i = 0; i < 32; i += 8) out[to + i * n] = kTurns ? tile[tx][ty + i] : tile[ty + i][tx];
}
