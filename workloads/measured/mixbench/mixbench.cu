// Elias Konstantinidis's mix of arithmetic and loads: each of a thread's eight elements takes TRIPS multiply-adds.
__global__ void mix(void* buffer, int whole_seed, int wanted) {
  T* const data = static_cast<T*>(buffer);
  const T seed = whole_seed;
  const int first = blockIdx.x * 2048 + threadIdx.x;
  T values[8];
#pragma unroll
  for (int j = 0; j < 8; ++j) {
    values[j] = data[first + 256 * j];
    for (int trip = 0; trip < TRIPS; ++trip) values[j] = values[j] * values[j] + seed;
  }
  T sum = 0;
  for (int j = 0; j < 8; j += 2) sum += values[j] * values[j + 1];
  if (sum == wanted) data[first] = sum;
}
