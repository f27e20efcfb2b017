// Bandwidth, with each thread moving 4 or 16 bytes at a time.
__device__ unsigned fold(unsigned value) { return value; }
__device__ unsigned fold(uint4 value) { return value.x ^ value.y ^ value.z ^ value.w; }

#define EACH(i, count) \
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < (count); i += gridDim.x * blockDim.x)

template <class T>
__global__ void read(const void* from, unsigned* out, unsigned bytes) {
  unsigned sum = 0;
#pragma unroll 4
  EACH(i, bytes / sizeof(T)) sum += fold(((const T*)from)[i]);
  if (sum == 1) *out = 0;
}

template <class T>
__global__ void write(void* to, unsigned bytes) {
  EACH(i, bytes / sizeof(T))((T*)to)[i] = T{bytes};
}

template <class T>
__global__ void copy(const void* __restrict__ from, void* __restrict__ to, unsigned bytes) {
#pragma unroll 4
  EACH(i, bytes / sizeof(T))((T*)to)[i] = ((const T*)from)[i];
}

// Each block goes round the same footprint from a place of its own, reading `trips` times four elements a thread.
template <class T>
__global__ void reread(const void* from, unsigned* out, unsigned bytes, int trips) {
  const unsigned piece = 4 * blockDim.x, pieces = bytes / sizeof(T) / piece;
  unsigned sum = 0, at = blockIdx.x * pieces / gridDim.x;
#pragma unroll 2
  for (int trip = 0; trip < trips; ++trip) {
    const T* part = (const T*)from + at * piece + threadIdx.x;
    sum += fold(part[0]) + fold(part[blockDim.x]) + fold(part[2 * blockDim.x]) + fold(part[3 * blockDim.x]);
    at = at + 1 == pieces ? 0 : at + 1;
  }
  if (sum == 1) *out = 0;
}

__global__ void read_strided(const unsigned* from, unsigned* out, unsigned count, unsigned stride) {
  unsigned sum = 0;
#pragma unroll 4
  EACH(i, count) sum += from[i * stride];
  if (sum == 1) *out = 0;
}

__global__ void write_strided(unsigned* to, unsigned count, unsigned stride) { EACH(i, count) to[i * stride] = stride; }

// The mask is one less than a power of two.
__global__ void gather(const unsigned* from, unsigned* out, unsigned count, unsigned mask) {
  unsigned sum = 0;
#pragma unroll 4
  EACH(i, count) {
    const unsigned mixed = i * 2654435761U;
    sum += from[(mixed ^ mixed >> 15) * 2246822519U >> 3 & mask];
  }
  if (sum == 1) *out = 0;
}
