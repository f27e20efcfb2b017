// The first three steps of seb-v's ladder of products for RDNA 3, chosen by STEP.
__global__ __launch_bounds__(STEP == 2 ? 1024 : 256) void sgemm(int n, float alpha, const float* a, const float* b,
                                                                float beta, float* c) {
  const int tx = threadIdx.x;
#if STEP <= 2
  const int ty = threadIdx.y;
  const int row = blockIdx.y * blockDim.y + ty;
  const int column = blockIdx.x * blockDim.x + tx;
  float sum = 0;
#endif
#if STEP == 1
  if (row >= n || column >= n) return;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = alpha * sum + beta * c[row * n + column];
#elif STEP == 2
  __shared__ float a_tile[32][32];
  __shared__ float b_tile[32][32];
  for (int first = 0; first < n; first += 32) {
    a_tile[ty][tx] = a[row * n + first + tx];
    b_tile[ty][tx] = b[(first + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < 32; ++k) sum += a_tile[ty][k] * b_tile[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
#else
  // Each 32 threads own 32 rows by 64 columns, and a thread two by two patches of four by four.
  __shared__ float a_slab[8][128];
  __shared__ float b_slab[8][128];
  const int top = blockIdx.y * 128;
  const int left = blockIdx.x * 128;
  const auto row = [&](int i) { return tx / 64 * 32 + tx % 32 / 8 * 4 + i / 4 * 16 + i % 4; };
  const auto column = [&](int j) { return tx / 32 % 2 * 64 + tx % 8 * 4 + j / 4 * 32 + j % 4; };
  float sums[8][8] = {};
  for (int first = 0; first < n; first += 8) {
    for (int i = 0; i < 4; ++i) {
      a_slab[tx % 8][tx / 8 + 32 * i] = a[(top + tx / 8 + 32 * i) * n + first + tx % 8];
      b_slab[tx / 128 + 2 * i][tx % 128] = b[(first + tx / 128 + 2 * i) * n + left + tx % 128];
    }
    __syncthreads();
    for (int k = 0; k < 8; ++k) {
      for (int i = 0; i < 8; ++i) {
        for (int j = 0; j < 8; ++j) sums[i][j] += a_slab[k][row(i)] * b_slab[k][column(j)];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < 8; ++i) {
    for (int j = 0; j < 8; ++j) {
      float& out = c[(top + row(i)) * n + left + column(j)];
      out = alpha * sums[i][j] + beta * out;
    }
  }
#endif
}
