// The first six steps of Simon Boehm's ladder of products, c = alpha a b + beta c, chosen by STEP.
#if STEP <= 2
__global__ void sgemm(int n, float alpha, const float* a, const float* b, float beta, float* c) {
  const unsigned row = blockIdx.x * 32 + (STEP == 1 ? threadIdx.x : threadIdx.x / 32);
  const unsigned column = blockIdx.y * 32 + (STEP == 1 ? threadIdx.y : threadIdx.x % 32);
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = alpha * sum + beta * c[row * n + column];
}
#else
// A block makes a square of kTile, a slab of k at a time, and a thread kRows by kColumns of that.
constexpr int kTile = STEP == 3 ? 32 : STEP == 4 ? 64 : 128;
constexpr int kSlab = STEP == 3 ? 32 : 8;
constexpr int kRows = STEP == 3 ? 1 : 8;
constexpr int kColumns = STEP <= 4 ? 1 : 8;
constexpr int kThreads = kTile * kTile / (kRows * kColumns);

__device__ float4& four(const float& first) { return *reinterpret_cast<float4*>(const_cast<float*>(&first)); }

#if STEP == 5
__launch_bounds__(kThreads, 1)
#endif
    __global__ void sgemm(int n, float alpha, const float* a, const float* b, float beta, float* c) {
  __shared__ __align__(16) float a_slab[kTile * kSlab];
  __shared__ __align__(16) float b_slab[kSlab * kTile];
  const int t = threadIdx.x;
  const int row = t / (kTile / kColumns) * kRows;
  const int column = t % (kTile / kColumns) * kColumns;
  const int top = (STEP == 3 ? blockIdx.x : blockIdx.y) * kTile;
  const int left = (STEP == 3 ? blockIdx.y : blockIdx.x) * kTile;
  a += top * n;
  b += left;
  float sums[kRows][kColumns] = {};
  for (int first = 0; first < n; first += kSlab, a += kSlab, b += kSlab * n) {
    if (STEP == 6) {
      const float4 part = four(a[t / 2 * n + t % 2 * 4]);
      float* const to = &a_slab[t % 2 * 4 * kTile + t / 2];
      to[0] = part.x;
      to[kTile] = part.y;
      to[2 * kTile] = part.z;
      to[3 * kTile] = part.w;
      four(b_slab[4 * t]) = four(b[t / 32 * n + t % 32 * 4]);
    } else {
      for (int i = 0; i < kTile * kSlab; i += kThreads) a_slab[t + i] = a[(t / kSlab + i / kSlab) * n + t % kSlab];
      for (int i = 0; i < kTile * kSlab; i += kThreads) b_slab[t + i] = b[(t / kTile + i / kTile) * n + t % kTile];
    }
    __syncthreads();
    for (int k = 0; k < kSlab; ++k) {
      for (int i = 0; i < kRows; ++i) {
        const float factor = a_slab[STEP == 6 ? k * kTile + row + i : (row + i) * kSlab + k];
        for (int j = 0; j < kColumns; ++j) sums[i][j] += factor * b_slab[k * kTile + column + j];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < kRows; ++i) {
    float* const to = &c[(top + row + i) * n + left + column];
    for (int j = 0; j < kColumns; j += STEP == 6 ? 4 : 1) {
#if STEP == 6
      const float4 old = four(to[j]);
      four(to[j]) = {alpha * sums[i][j] + beta * old.x, alpha * sums[i][j + 1] + beta * old.y,
                     alpha * sums[i][j + 2] + beta * old.z, alpha * sums[i][j + 3] + beta * old.w};
#else
      to[j] = alpha * sums[i][j] + beta * to[j];
#endif
    }
  }
}
#endif
