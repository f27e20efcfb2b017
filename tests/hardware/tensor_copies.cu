// A whole program, which prints what Hopper's tensor copies put in shared memory. Build it with
// nvcc -arch=sm_90a -lcuda. Each line has an element's bytes, a swizzle's bytes, whether NaNs fill what is outside the
// tensor, then lists of the shape, the strides in bytes, the box, its steps and its corner, and then the tile in hex.
#include <cuda.h>

#include <cstdio>
#include <vector>

constexpr int kTileBytes = 2048, kTensorWords = 32768;

struct Corner {
  int at[5];
};

extern "C" __global__ void load_box(const __grid_constant__ CUtensorMap map, int rank, Corner corner, unsigned bytes,
                                    unsigned char* out) {
  __shared__ __align__(1024) unsigned char tile[kTileBytes];
  __shared__ unsigned long long barrier;
  const unsigned to = __cvta_generic_to_shared(tile), done = __cvta_generic_to_shared(&barrier);
  for (int at = 0; at < kTileBytes; ++at) tile[at] = 0xee;
  asm volatile("mbarrier.init.shared.b64 [%0], 1; fence.proxy.async; mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
               :
               : "r"(done), "r"(bytes)
               : "memory");
#define LOAD(dimensions, list)                                                                                   \
  if (rank == dimensions)                                                                                        \
  asm volatile("cp.async.bulk.tensor." #dimensions                                                               \
               "d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, "                               \
               "{" list "}], [%2];" ::"r"(to),                                                                   \
               "l"(&map), "r"(done), "r"(corner.at[0]), "r"(corner.at[1]), "r"(corner.at[2]), "r"(corner.at[3]), \
               "r"(corner.at[4])                                                                                 \
               : "memory")
  LOAD(1, "%3");
  LOAD(2, "%3, %4");
  LOAD(3, "%3, %4, %5");
  LOAD(5, "%3, %4, %5, %6, %7");
  // A wrong count of bytes shows as a tile that is all ones.
  unsigned arrived = 0;
  for (int trip = 0; trip < 100000 && !arrived; ++trip)
    asm volatile("{.reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.b32 %0, 1, 0, p;}"
                 : "=r"(arrived)
                 : "r"(done)
                 : "memory");
  for (int at = 0; at < kTileBytes; ++at) out[at] = arrived ? tile[at] : 0xff;
}

struct Case {
  unsigned element_bytes, swizzle_bytes, fills_nan;
  std::vector<cuuint64_t> shape, strides;
  std::vector<cuuint32_t> box, steps;
  std::vector<int> corner;
};

const Case kCases[] = {
    {4, 0, 0, {100}, {}, {32}, {1}, {80}},
    {4, 0, 0, {30, 20}, {128}, {8, 6}, {1, 1}, {4, 3}},
    {2, 0, 0, {30, 20}, {64}, {16, 6}, {1, 1}, {-8, -2}},
    {2, 0, 1, {30, 20}, {64}, {16, 6}, {1, 1}, {24, 17}},
    {4, 0, 1, {30, 20}, {128}, {8, 6}, {1, 1}, {24, 17}},
    {8, 0, 1, {30, 20}, {256}, {8, 6}, {1, 1}, {24, 17}},
    {2, 128, 0, {200, 50}, {512}, {64, 16}, {1, 1}, {64, 3}},
    {2, 64, 0, {200, 50}, {512}, {32, 20}, {1, 1}, {184, 40}},
    {1, 32, 0, {200, 50}, {256}, {32, 24}, {1, 1}, {16, 1}},
    {4, 0, 0, {16, 10, 7}, {64, 1024}, {4, 3, 5}, {1, 1, 1}, {8, 8, 4}},
    {4, 0, 0, {16, 10, 7}, {64, 1024}, {4, 7, 5}, {1, 2, 3}, {8, 1, 1}},
    {2, 32, 0, {16, 4, 4, 4, 4}, {32, 256, 2048, 16384}, {16, 2, 3, 2, 2}, {1, 1, 1, 1, 1}, {0, 1, 2, -1, 2}},
    {2, 128, 0, {200, 50}, {512}, {32, 8}, {1, 1}, {64, 3}},
};

template <class T>
void print_list(const std::vector<T>& list) {
  printf(" [");
  for (size_t at = 0; at < list.size(); ++at) printf(at ? ",%lld" : "%lld", (long long)list[at]);
  printf("]");
}

int main() {
  std::vector<unsigned short> words(2 * kTensorWords);
  for (size_t at = 0; at < words.size(); ++at) words[at] = at;
  unsigned char *tensor, *out, tile[kTileBytes];
  cudaMalloc(&tensor, 4 * kTensorWords);
  cudaMalloc(&out, kTileBytes);
  cudaMemcpy(tensor, words.data(), 4 * kTensorWords, cudaMemcpyHostToDevice);
  for (const Case& one : kCases) {
    const CUtensorMapDataType types[] = {CU_TENSOR_MAP_DATA_TYPE_UINT8, CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
                                         CU_TENSOR_MAP_DATA_TYPE_FLOAT32, CU_TENSOR_MAP_DATA_TYPE_FLOAT64};
    const cuuint64_t no_stride = 0;
    CUtensorMap map;
    if (cuTensorMapEncodeTiled(&map, types[__builtin_ctz(one.element_bytes)], one.shape.size(), tensor,
                               one.shape.data(), one.strides.empty() ? &no_stride : one.strides.data(), one.box.data(),
                               one.steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE,
                               CUtensorMapSwizzle(one.swizzle_bytes ? __builtin_ctz(one.swizzle_bytes) - 4 : 0),
                               CU_TENSOR_MAP_L2_PROMOTION_NONE, CUtensorMapFloatOOBfill(one.fills_nan)) != 0)
      continue;
    Corner corner{};
    unsigned bytes = one.element_bytes;
    for (size_t at = 0; at < one.shape.size(); ++at) {
      corner.at[at] = one.corner[at];
      bytes *= (one.box[at] + one.steps[at] - 1) / one.steps[at];
    }
    load_box<<<1, 1>>>(map, one.shape.size(), corner, bytes, out);
    if (cudaMemcpy(tile, out, kTileBytes, cudaMemcpyDeviceToHost) != 0) return 1;
    printf("%u %u %u", one.element_bytes, one.swizzle_bytes, one.fills_nan);
    print_list(one.shape);
    print_list(one.strides);
    print_list(one.box);
    print_list(one.steps);
    print_list(one.corner);
    printf(" ");
    for (const unsigned char byte : tile) printf("%02x", byte);
    printf("\n");
    fflush(stdout);
  }
}
