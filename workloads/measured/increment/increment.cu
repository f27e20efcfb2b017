// The arrays may overlap, so every trip goes to memory.
__global__ void increment(int* out, int* in, int n, int trips) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int trip = 0; trip < trips; ++trip) out[i] = in[i] + 1;
}
