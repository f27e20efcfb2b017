// Each round shrinks a value a little and adds a step, so the kernel's time follows the rounds.
__host__ __device__ inline float smoothed(float value, int rounds, float step = 0.001f) {
  for (int round = 0; round < rounds; ++round) value = fmaf(value, 0.999f, step);
  return value;
}

// The checker changes this, so that only the GPU can work out the exercise's answer.
__constant__ float smoothing_step = 0.001f;

__global__ void smooth(float* values, int rounds) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = smoothed(values[i], rounds, smoothing_step);
}
