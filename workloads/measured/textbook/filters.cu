// Convolutions from the exercises of "Programming Massively Parallel Processors". The first variant reads its mask from
// global memory, and the others from constant memory. The third has a tile with a halo, and the fourth one without.
__constant__ float weights[11 * 11];
extern __shared__ float tile[];

__device__ float clamped(float sum) { return fmin(fmax(static_cast<double>(sum), 0.0), 1.0); }

__global__ void filter_1d(float* in, float* mask, float* out, int n, int width) {
  const int t = threadIdx.x;
  const int threads = blockDim.x;
  const int i = blockIdx.x * threads + t;
  const int half = width / 2;
  if (VARIANT == 1 && i >= n) return;
  float sum = 0;
  if (VARIANT == 3) {
    if (t >= threads - half) tile[t - (threads - half)] = i - threads >= 0 ? in[i - threads] : 0;
    tile[half + t] = i < n ? in[i] : 0;
    if (t < half) tile[half + threads + t] = i + threads < n ? in[i + threads] : 0;
    __syncthreads();
    for (int j = 0; j < width; ++j) sum += tile[t + j] * weights[j];
  } else {
    if (VARIANT == 4) {
      tile[t] = i < n ? in[i] : 0;
      __syncthreads();
    }
    for (int j = 0; j < width; ++j) {
      const int at = i - half + j;
      if (at < 0 || at >= n) continue;
      if (VARIANT == 4 && t - half + j >= 0 && t - half + j < threads) {
        sum += tile[t - half + j] * weights[j];
      } else {
        sum += in[at] * (VARIANT == 1 ? mask : weights)[j];
      }
    }
  }
  if (i < n) out[i] = clamped(sum);
}

__global__ void filter_2d(float* in, float* mask, float* out, int n, int width, int channels) {
  const int tx = threadIdx.x;
  const int ty = threadIdx.y;
  const int side = blockDim.x;
  const int outputs = VARIANT == 3 ? side - width + 1 : side;
  const int x = blockIdx.x * outputs + tx;
  const int y = blockIdx.y * outputs + ty;
  const int left = x - width / 2;
  const int top = y - width / 2;
  const auto inside = [n](int column, int row) { return column >= 0 && column < n && row >= 0 && row < n; };
  if (VARIANT != 3 && !inside(x, y)) return;
  for (int c = 0; c < channels; ++c) {
    if (VARIANT == 3) {
      tile[ty * side + tx] = inside(left, top) ? in[(top * n + left) * channels + c] : 0;
      __syncthreads();
    }
    if (VARIANT != 3 || (tx < outputs && ty < outputs)) {
      float sum = 0;
      for (int i = 0; i < width; ++i) {
        for (int j = 0; j < width; ++j) {
          if (VARIANT == 3) {
            sum += tile[(ty + i) * side + tx + j] * weights[i * width + j];
          } else if (inside(left + j, top + i)) {
            sum += in[((top + i) * n + left + j) * channels + c] * (VARIANT == 1 ? mask : weights)[i * width + j];
          }
        }
      }
      if (x < n && y < n) out[(y * n + x) * channels + c] = clamped(sum);
    }
    if (VARIANT == 3) __syncthreads();
  }
}
