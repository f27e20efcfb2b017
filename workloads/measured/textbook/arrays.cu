// Kernels from the exercises of "Programming Massively Parallel Processors" that go once over an array.
// The second variant is coalesced.
__global__ void add(float* a, float* b, float* c, int n) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int i = VARIANT == 2 ? y * n + x : x * n + y;
  if (x < n && y < n) c[i] = a[i] + b[i];
}

__global__ void to_gray(unsigned char* rgb, unsigned char* gray, int n) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int i = y * n + x;
  if (x < n && y < n) gray[i] = 0.21f * rgb[3 * i] + 0.71f * rgb[3 * i + 1] + 0.07f * rgb[3 * i + 2];
}

// The second variant has shared bins. In the first, a block clears the bins while others count, as was timed.
__global__ void histogram(unsigned* values, unsigned* bins, unsigned n, unsigned bin_count) {
  constexpr bool kShared = VARIANT == 2;
  extern __shared__ unsigned own[];
  const unsigned first = blockIdx.x * blockDim.x + threadIdx.x;
  if (kShared) {
    for (unsigned bin = threadIdx.x; bin < bin_count; bin += blockDim.x) own[bin] = 0;
  } else if (first < bin_count) {
    bins[first] = 0;
  }
  __syncthreads();
  for (unsigned i = first; i < n; i += blockDim.x * gridDim.x) atomicAdd(&(kShared ? own : bins)[values[i]], 1);
  if (!kShared) return;
  __syncthreads();
  for (unsigned bin = threadIdx.x; bin < bin_count; bin += blockDim.x) atomicAdd(&bins[bin], own[bin]);
}
