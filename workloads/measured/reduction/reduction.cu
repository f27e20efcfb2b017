// Mark Harris's seven steps towards a fast sum, chosen by STEP. Each block of 128 threads leaves one sum.
constexpr unsigned kThreads = 128;

// The last six steps fit in a warp, whose lanes kept together on the GPUs of the time.
__device__ void finish_in_warp(volatile int* words, unsigned t) {
#pragma unroll
  for (unsigned s = 32; s > 0; s /= 2) words[t] += words[t + s];
}

// `one` hides from the compiler that the first step's divisors are powers of two.
__global__ void reduce(const int* in, int* out, unsigned n, unsigned one) {
  __shared__ int words[kThreads];
  const unsigned t = threadIdx.x;
  const unsigned width = STEP >= 6 ? kThreads : blockDim.x;
  unsigned i = blockIdx.x * width * (STEP >= 4 ? 2 : 1) + t;
  if (STEP == 7) {
    int sum = 0;
    for (; i < n; i += 2 * width * gridDim.x) sum += in[i] + (i + width < n ? in[i + width] : 0);
    words[t] = sum;
  } else {
    words[t] = (i < n ? in[i] : 0) + (STEP >= 4 && i + width < n ? in[i + width] : 0);
  }
  __syncthreads();

  if (STEP <= 2) {
    for (unsigned s = one; s < width; s *= 2) {
      const unsigned word = STEP == 1 ? t : 2 * s * t;
      if (STEP == 1 ? t % (2 * s) == 0 : word < width) words[word] += words[word + s];
      __syncthreads();
    }
  } else {
    for (unsigned s = width / 2; s > (STEP >= 5 ? 32 : 0); s /= 2) {
      if (t < s) words[t] += words[t + s];
      __syncthreads();
    }
    if (STEP >= 5 && t < 32) finish_in_warp(words, t);
  }
  if (t == 0) out[blockIdx.x] = words[0];
}
