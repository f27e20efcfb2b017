// BabelStream's five kernels, chosen by OPERATION.
enum { kCopy = 1, kMultiply, kAdd, kTriad, kDot };

__global__ void stream(const double* a, const double* b, double* out, int n) {
  const int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  if (OPERATION == kCopy) out[i] = a[i];
  if (OPERATION == kMultiply) out[i] = 0.4 * a[i];
  if (OPERATION == kAdd) out[i] = a[i] + b[i];
  if (OPERATION == kTriad) out[i] = a[i] + 0.4 * b[i];
  if (OPERATION != kDot) return;
  __shared__ double sums[1024];
  for (sums[t] = 0; i < n; i += blockDim.x * gridDim.x) sums[t] += a[i] * b[i];
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (t < half) sums[t] += sums[t + half];
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}
