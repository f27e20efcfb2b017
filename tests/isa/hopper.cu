// Kernels for hopper_test.cpp.
struct alignas(64) TensorMap {
  char opaque[128];
};

__device__ unsigned shared(const void* pointer) { return __cvta_generic_to_shared(pointer); }

__device__ unsigned in_block(unsigned address, unsigned rank) {
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(rank));
  return address;
}

__device__ void cluster_barrier() { asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory"); }

__device__ void expect(unsigned barrier, unsigned bytes) {
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], 1; mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier),
                 "r"(bytes)
                 : "memory");
  __syncthreads();
}

__device__ void wait(unsigned barrier) {
  asm volatile(
      "{.reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], 0; @!done bra again;}" ::"r"(barrier)
      : "memory");
}

#define FROM_GLOBAL "shared::cluster.global.mbarrier::complete_tx::bytes"
#define FINISH "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"

// Each block doubles 256 words into `out`, and adds them to `sums`. The last word of `sums` is the first copy's time.
__global__ void through_shared(const unsigned* in, unsigned* out, unsigned* sums, unsigned announced) {
  __shared__ __align__(128) unsigned tile[256];
  __shared__ unsigned long long barrier;
  expect(shared(&barrier), announced);
  const unsigned start = clock();
  if (threadIdx.x == 0)
    asm volatile("cp.async.bulk." FROM_GLOBAL " [%0], [%1], 1024, [%2];" ::"r"(shared(tile)),
                 "l"(in + 256 * blockIdx.x), "r"(shared(&barrier))
                 : "memory");
  wait(shared(&barrier));
  if (threadIdx.x + blockIdx.x == 0) sums[256] = clock() - start;
  tile[threadIdx.x] *= 2;
  __syncthreads();
  if (threadIdx.x == 0)
    asm volatile(
        "fence.proxy.async; cp.async.bulk.global.shared::cta.bulk_group [%0], [%2], 1024;"
        "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%1], [%2], 1024;" FINISH ::"l"(out +
                                                                                                    256 * blockIdx.x),
        "l"(sums), "r"(shared(tile))
        : "memory");
}

// Loads a box of 512 words, shows it as it lies in shared memory, and adds it to the same box of another tensor.
__global__ void move_box(const __grid_constant__ TensorMap from, const __grid_constant__ TensorMap to, int x, int y,
                         unsigned* seen) {
  __shared__ __align__(1024) unsigned tile[512];
  __shared__ unsigned long long barrier;
  expect(shared(&barrier), sizeof tile);
  if (threadIdx.x == 0)
    asm volatile("cp.async.bulk.tensor.2d." FROM_GLOBAL " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared(tile)), "l"(&from),
                 "r"(x), "r"(y), "r"(shared(&barrier))
                 : "memory");
  wait(shared(&barrier));
  seen[threadIdx.x] = tile[threadIdx.x];
  if (threadIdx.x == 0)
    asm volatile("cp.reduce.async.bulk.tensor.2d.global.shared::cta.add.bulk_group [%1, {%2, %3}], [%0];" FINISH ::"r"(
                     shared(tile)),
                 "l"(&to), "r"(x), "r"(y)
                 : "memory");
}

// The first block of a cluster multicasts 32 words. Each block reads its neighbour's number and counts in the first.
__global__ void around_cluster(const unsigned* in, unsigned* out) {
  __shared__ __align__(128) unsigned tile[32];
  __shared__ unsigned long long barrier;
  __shared__ unsigned number, count;
  unsigned rank, blocks, cluster, neighbour;
  asm("mov.u32 %0, %%cluster_ctarank; mov.u32 %1, %%cluster_nctarank; mov.u32 %2, %%clusterid.x;"
      : "=r"(rank), "=r"(blocks), "=r"(cluster));
  number = blockIdx.y * gridDim.x + blockIdx.x;
  count = 0;
  expect(shared(&barrier), sizeof tile);
  cluster_barrier();
  if (rank + threadIdx.x == 0)
    asm volatile("cp.async.bulk." FROM_GLOBAL ".multicast::cluster [%0], [%1], 128, [%2], %3;" ::"r"(shared(tile)),
                 "l"(in + 32 * cluster), "r"(shared(&barrier)), "h"((unsigned short)((1 << blocks) - 1))
                 : "memory");
  asm volatile("ld.shared::cluster.u32 %0, [%1];"
               : "=r"(neighbour)
               : "r"(in_block(shared(&number), (rank + 1) % blocks)));
  asm volatile("red.shared::cluster.add.u32 [%0], 1;" ::"r"(in_block(shared(&count), 0)) : "memory");
  wait(shared(&barrier));
  cluster_barrier();
  out += 3 * number;
  if (threadIdx.x == 5) out[0] = neighbour, out[1] = count, out[2] = tile[5];
}

__global__ void one_never_arrives() {
  __shared__ volatile int flag;
  while (blockIdx.x == 1 && flag == 0) {
  }
  cluster_barrier();
}
