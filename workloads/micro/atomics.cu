// Atomic additions, with the threads spread over `mask + 1` neighbouring words.
__device__ unsigned word(unsigned mask) { return (blockIdx.x * blockDim.x + threadIdx.x) & mask; }

template <class T>
__global__ void add(T* sums, unsigned mask, int trips) {
  for (int trip = 0; trip < trips; ++trip) atomicAdd(&sums[word(mask)], T(threadIdx.x % 2));
}

// Each waits for the last one's result.
__global__ void add_and_wait(unsigned* sums, unsigned mask, int trips) {
  unsigned old = 0;
  for (int trip = 0; trip < trips; ++trip) old = atomicAdd(&sums[word(mask)], 1 + (old >> 31));
}

template <class T>
__global__ void add_shared(T* sums, unsigned mask, int trips) {
  __shared__ T own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int trip = 0; trip < trips; ++trip) atomicAdd(&own[word(mask) % 256], T(threadIdx.x % 2));
  __syncthreads();
  sums[threadIdx.x] = own[threadIdx.x];
}

__global__ void store_and_fence(unsigned* sums, int trips) {
  for (int trip = 0; trip < trips; ++trip) {
    sums[threadIdx.x] = trip;
    __threadfence();
  }
}
