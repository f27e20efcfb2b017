// Loops, barriers, divergence, long code, constants and local arrays.
__global__ void loop(float* out, int trips) {
  float value = out[threadIdx.x];
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) value = value * 0.5f + 1;
  out[threadIdx.x] = value;
}

__global__ void barriers(int trips) {
#pragma unroll 16
  for (int trip = 0; trip < trips; ++trip) __syncthreads();
}

template <int kCount>
__device__ float work(float value, float addend) {
#pragma unroll
  for (int step = 0; step < kCount; ++step) value = fmaf(value, 0.5f, addend);
  return value;
}

template <int kFirst, int kCount>
__device__ float take_path(unsigned path, float value) {
  if constexpr (kCount == 1) {
    return work<16 + kFirst>(value, kFirst);
  } else {
    if (path < kFirst + kCount / 2) return take_path<kFirst, kCount / 2>(path, value);
    return take_path<kFirst + kCount / 2, kCount / 2>(path, value);
  }
}

// Each trip takes the next of eight paths, and a warp's lanes take `ways` different ones at once.
__global__ void diverge(float* out, unsigned ways, int trips) {
  float value = out[threadIdx.x];
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) value = take_path<0, 8>((threadIdx.x % ways + trip) % 8, value);
  out[threadIdx.x] = value;
}

// A loop of kCount independent enough multiply-adds, run for `operations` in all.
template <int kCount>
__global__ void long_loop(float* out, int operations) {
  float values[4] = {out[threadIdx.x], 1, 2, 3};
#pragma unroll 1
  for (int done = 0; done < operations; done += kCount) {
#pragma unroll
    for (int step = 0; step < kCount; ++step) values[step % 4] = fmaf(values[step % 4], 0.5f, 1);
  }
  out[threadIdx.x] = values[0] + values[1] + values[2] + values[3];
}

__constant__ unsigned zeros[8192];

// Dependent loads 64 bytes apart, of `ways` addresses in each warp.
__global__ void constants(float* out, unsigned mask, unsigned ways, int trips) {
  unsigned at = threadIdx.x % ways;
#pragma unroll 16
  for (int trip = 0; trip < trips; ++trip) at = (zeros[at] + at + 16) & mask;
  out[threadIdx.x] = at;
}

// An array that must live in local memory, with `ways` different indices in each warp.
__global__ void local_array(float* out, unsigned ways, int trips) {
  unsigned next[32];
  for (unsigned i = 0; i < 32; ++i) next[i] = (i + ways) % 32;
  unsigned at = threadIdx.x % ways;
#pragma unroll 16
  for (int trip = 0; trip < trips; ++trip) at = next[at];
  out[threadIdx.x] = at;
}
