// The latency of a load, against how much memory a chain of them covers.
__device__ unsigned common_divisor(unsigned a, unsigned b) {
  while (b != 0) {
    const unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// Hops of about 0.618 of the way round visit every node, and no two neighbours in a row.
__device__ unsigned hop_for(unsigned nodes) {
  unsigned hop = nodes * 633ULL / 1024;
  while (common_divisor(hop, nodes) != 1) ++hop;
  return hop;
}

__global__ void link(unsigned* next, unsigned nodes, unsigned stride) {
  const unsigned hop = hop_for(nodes);
  for (unsigned node = blockIdx.x * blockDim.x + threadIdx.x; node < nodes; node += gridDim.x * blockDim.x)
    next[node * stride] = (node + hop) % nodes * stride;
}

// The block warms the caches in the chain's order, and then one thread follows it. Word is volatile to skip the L1.
template <class Word>
__device__ void follow(Word* next, unsigned* out, unsigned nodes, unsigned stride, int steps) {
  const unsigned long long hop = hop_for(nodes);
  unsigned sum = 0;
  for (unsigned at = threadIdx.x; at < nodes; at += blockDim.x) sum += next[at * hop % nodes * stride];
  out[threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x != 0) return;
  unsigned at = 0;
#pragma unroll 16
  for (int step = 0; step < steps; ++step) at = next[at];
  out[0] = at;
}

__global__ void chase(unsigned* next, unsigned* out, unsigned nodes, unsigned stride, int steps) {
  follow(next, out, nodes, stride, steps);
}

__global__ void chase_past_l1(volatile unsigned* next, unsigned* out, unsigned nodes, unsigned stride, int steps) {
  follow(next, out, nodes, stride, steps);
}
