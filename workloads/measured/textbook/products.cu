// Products of integer matrices, from the exercises of "Programming Massively Parallel Processors".
extern __shared__ unsigned staged[];

// The second variant stages the vector.
__global__ void matrix_vector(unsigned* matrix, unsigned* vector, unsigned* out, unsigned n) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned sum = 0;
  if (VARIANT == 1) {
    if (row >= n) return;
    for (unsigned k = 0; k < n; ++k) sum += matrix[row * n + k] * vector[k];
  } else {
    for (unsigned first = 0; first < n; first += blockDim.x) {
      staged[threadIdx.x] = first + threadIdx.x < n ? vector[first + threadIdx.x] : 0;
      __syncthreads();
      for (unsigned k = 0; k < blockDim.x && first + k < n; ++k) sum += matrix[row * n + first + k] * staged[k];
      __syncthreads();
    }
  }
  out[row] = sum;
}

// The second variant has tiles. In the third a thread makes two outputs, from tiles of b that overlap, as was timed.
__global__ void matrix_matrix(unsigned* a, unsigned* b, unsigned* c, unsigned n, unsigned tile) {
  constexpr unsigned kOutputs = VARIANT == 3 ? 2 : 1;
  const unsigned tx = threadIdx.x;
  const unsigned ty = threadIdx.y;
  const unsigned row = blockIdx.y * tile + ty;
  const unsigned column = blockIdx.x * tile * kOutputs + tx;
  unsigned sums[kOutputs] = {};
  if (VARIANT == 1) {
    if (row >= n || column >= n) return;
    for (unsigned k = 0; k < n; ++k) sums[0] += a[row * n + k] * b[k * n + column];
  } else {
    unsigned* const b_tile = staged + tile * tile;
    for (unsigned first = 0; first < n; first += tile) {
      staged[ty * tile + tx] = row < n && first + tx < n ? a[row * n + first + tx] : 0;
      for (unsigned o = 0; o < kOutputs; ++o) {
        const bool inside = first + ty < n && column + o * tile < n;
        b_tile[(ty + o) * tile + tx] = inside ? b[(first + ty) * n + column + o * tile] : 0;
      }
      __syncthreads();
      for (unsigned k = 0; k < tile; ++k) {
        for (unsigned o = 0; o < kOutputs; ++o) sums[o] += staged[ty * tile + k] * b_tile[(k + o) * tile + tx];
      }
      __syncthreads();
    }
  }
  for (unsigned o = 0; o < kOutputs; ++o) {
    if (row < n && column + o * tile < n) c[row * n + column + o * tile] = sums[o];
  }
}
