// The hardware runner's own kernels. Each takes a buffer and up to three numbers.
using Number = unsigned long long;

extern "C" __global__ void heddle_nothing(Number*, Number, Number, Number) {}

extern "C" __global__ void heddle_wait(Number*, Number cycles, Number, Number) {
  for (const Number start = clock64(); clock64() - start < cycles;) continue;
}

// Reading zeros replaces what the caches held, and leaves nothing to write back.
extern "C" __global__ void heddle_evict(Number* zeros, Number count, Number, Number) {
  for (Number i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    if (zeros[i] != 0) zeros[i] = 0;
  }
}

extern "C" __global__ void heddle_fill(unsigned char* buffer, Number bytes, Number element, Number element_bytes) {
  for (Number i = blockIdx.x * blockDim.x + threadIdx.x; i < bytes; i += gridDim.x * blockDim.x)
    buffer[i] = element >> 8 * (i & (element_bytes - 1));
}
