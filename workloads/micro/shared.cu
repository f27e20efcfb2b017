// Shared memory: the rate when a warp's elements lie `stride` apart, and the latency. A trip has 16 accesses.
constexpr int kBytes = 16384;

__device__ unsigned fold(unsigned value) { return value; }
__device__ unsigned fold(uint2 value) { return value.x ^ value.y; }
__device__ unsigned fold(uint4 value) { return value.x ^ value.y ^ value.z ^ value.w; }

template <class T>
__global__ void load(unsigned* out, unsigned stride, int trips) {
  constexpr unsigned kCount = kBytes / sizeof(T), kRow = 128 / sizeof(T);
  __shared__ T table[kCount + 32 * kRow];
  for (unsigned i = threadIdx.x; i < kCount + 32 * kRow; i += blockDim.x) table[i] = T{i};
  __syncthreads();
  unsigned sum = 0;
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) {
    const T* own = table + threadIdx.x % 32 * stride % kCount + trip % 16 * kRow;
#pragma unroll
    for (int row = 0; row < 16; ++row) sum += fold(own[row * kRow]);
  }
  out[threadIdx.x] = sum;
}

template <class T>
__global__ void store(unsigned* out, unsigned stride, int trips) {
  constexpr unsigned kCount = kBytes / sizeof(T), kRow = 128 / sizeof(T);
  __shared__ T table[kCount + 32 * kRow];
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) {
    T* own = table + threadIdx.x % 32 * stride % kCount + trip % 16 * kRow;
#pragma unroll
    for (int row = 0; row < 16; ++row) own[row * kRow] = T{stride};
  }
  __syncthreads();
  out[threadIdx.x] = fold(table[threadIdx.x % 32 * stride % kCount]);
}

__global__ void chase(unsigned* out, int trips) {
  __shared__ unsigned next[64];
  next[threadIdx.x] = (threadIdx.x + 1) % blockDim.x * 4;
  __syncthreads();
  unsigned offset = 4 * threadIdx.x;
#pragma unroll 16
  for (int step = 0; step < 16 * trips; ++step) offset = *(unsigned*)((char*)next + offset);
  out[threadIdx.x] = offset;
}
