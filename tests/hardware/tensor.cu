// The latency and the rate of NVIDIA's matrix instructions and asynchronous copies. A trip has 16 in each chain.
#define MMA(Name, Sum, code, instruction)                                           \
  struct Name {                                                                     \
    using Type = Sum;                                                               \
    __device__ static void apply(Sum (&d)[4], Sum a) {                              \
      asm volatile("mma.sync.aligned." instruction ";"                              \
                   : "+" code(d[0]), "+" code(d[1]), "+" code(d[2]), "+" code(d[3]) \
                   : code(a));                                                      \
    }                                                                               \
  }
#define D2 " {%0,%1},"
#define D4 " {%0,%1,%2,%3},"
#define A4_B2 "{%4,%4,%4,%4},{%4,%4},"
#define A2_B1 "{%4,%4},{%4},"

MMA(F16K16, unsigned, "r", "m16n8k16.row.col.f32.f16.f16.f32" D4 A4_B2 "{%0,%1,%2,%3}");
MMA(F16K8, unsigned, "r", "m16n8k8.row.col.f32.f16.f16.f32" D4 A2_B1 "{%0,%1,%2,%3}");
MMA(F16SumsK16, unsigned, "r", "m16n8k16.row.col.f16.f16.f16.f16" D2 A4_B2 "{%0,%1}");
MMA(Bf16K16, unsigned, "r", "m16n8k16.row.col.f32.bf16.bf16.f32" D4 A4_B2 "{%0,%1,%2,%3}");
MMA(Tf32K8, unsigned, "r", "m16n8k8.row.col.f32.tf32.tf32.f32" D4 A4_B2 "{%0,%1,%2,%3}");
MMA(Int8K32, unsigned, "r", "m16n8k32.row.col.s32.s8.s8.s32" D4 A4_B2 "{%0,%1,%2,%3}");
MMA(F64K4, double, "d", "m8n8k4.row.col.f64.f64.f64.f64" D2 "{%4},{%4},{%0,%1}");

struct HalfFma {
  using Type = unsigned;
  __device__ static void apply(unsigned (&d)[4], unsigned a) {
    asm volatile("fma.rn.f16x2 %0, %0, %1, %1;" : "+r"(d[0]) : "r"(a));
  }
};

template <class Operation, int kChains>
__global__ void multiply(unsigned* zeros, int trips) {
  using T = typename Operation::Type;
  T sums[kChains][4];
  const T zero = zeros[threadIdx.x];
  for (int at = 0; at < 4 * kChains; ++at) sums[at / 4][at % 4] = zeros[threadIdx.x + at];
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) {
#pragma unroll
    for (int step = 0; step < 16 * kChains; ++step) Operation::apply(sums[step % kChains], zero);
  }
  T sum = 0;
  for (int at = 0; at < 4 * kChains; ++at) sum += sums[at / 4][at % 4];
  zeros[threadIdx.x] = sum;
}

template <int kChains>
__global__ void load_matrices(unsigned* zeros, int trips) {
  __shared__ uint4 rows[32];
  rows[threadIdx.x % 32] = uint4{zeros[0], zeros[1], zeros[2], zeros[3]};
  __syncthreads();
  const unsigned row = __cvta_generic_to_shared(&rows[threadIdx.x % 32]);
  unsigned d[kChains][4] = {};
  for (int chain = 0; chain < kChains; ++chain) d[chain][0] = zeros[chain];
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) {
#pragma unroll
    for (int step = 0; step < 16 * kChains; ++step) {
      unsigned* own = d[step % kChains];
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(own[0]), "=r"(own[1]), "=r"(own[2]), "=r"(own[3])
                   : "r"(row + own[0]));
    }
  }
  for (int chain = 0; chain < kChains; ++chain) zeros[threadIdx.x] += d[chain][0] + d[chain][3];
}

// Each copy of 16 bytes a thread, from the L2, is waited for.
__global__ void copy_and_wait(unsigned* zeros, int trips) {
  __shared__ uint4 rows[512];
#pragma unroll 16
  for (int step = 0; step < 16 * trips; ++step) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.wait_all;" ::"r"(
                     unsigned(__cvta_generic_to_shared(&rows[threadIdx.x]))),
                 "l"(zeros + 4 * threadIdx.x)
                 : "memory");
  }
}
