// Kernels that go wrong, and kernels that only look as if they might, in both modes.
#include "tests/support/fixtures.hpp"

namespace heddle::test {
namespace {

Setup any_gpu_and_mode() {
  const Setup setup = GENERATE(from_range(both_gpus()));
  return GENERATE(true, false) ? setup : setup.functional();
}

std::string launch_of(u32 grid, u32 block) {
  return fmt::format(
      "buffers: {{data: {{type: i32, count: 100}}}}\nlaunches: [{{kernel: test, grid: {}, block: {}, args: [data]}}]",
      grid, block);
}

}  // namespace

TEST_CASE("An access out of bounds names the kernel, thread, buffer and line") {
  const Setup setup = any_gpu_and_mode();
  const fs::path kernel = cuda("__global__ void test(int* data) {\n  data[blockIdx.x * 64 + threadIdx.x] = 1;\n}");
  CHECK_THROWS_WITH(run(kernel, launch_of(2, 64), setup),
                    says("test: thread (36, 0, 0) of block (1, 0, 0) wrote 4 bytes out of bounds") &&
                        says("byte 400 of buffer 'data', which has 400 bytes") && says("kernel.cu:2"));
}

TEST_CASE("Shared overruns, null pointers and failed assertions stop the kernel") {
  const Setup setup = any_gpu_and_mode();
  CHECK_THROWS_WITH(
      run(cuda("__global__ void test(int* data) { __shared__ volatile int own[8]; own[threadIdx.x] = 1; }"),
          launch_of(1, 9), setup),
      says("thread (8, 0, 0)") && says("shared memory, which has 32 bytes"));
  CHECK_THROWS_WITH(run(cuda("__global__ void test(int** data) { **data = 1; }"), launch_of(1, 1), setup),
                    says("at 0x0, which is in no buffer"));
  CHECK_THROWS_WITH(run(cuda("__global__ void test(int* data) { assert(threadIdx.x != 5); }"), launch_of(1, 9), setup),
                    says("thread (5, 0, 0)") && says("assertion"));
}

TEST_CASE("A deadlock says who waits for what") {
  const Setup setup = any_gpu_and_mode();
  const fs::path kernel = cuda(R"(__global__ void test(volatile int* flag) {
      if (threadIdx.x >= 64)
        while (*flag == 0) {}
      __syncthreads();
      *flag = 1;
    })");
  CHECK_THROWS_WITH(run(kernel, launch_of(1, 128), setup),
                    says("deadlock") && says("have arrived") && says("kernel.cu:4") &&
                        says("waiting for memory that no running thread changes") && says("kernel.cu:3"));
}

TEST_CASE("A grid-wide barrier works only if all its blocks are resident") {
  const Setup setup = any_gpu_and_mode().with({"chip.cores=3", "core.max_blocks=2"});
  const fs::path kernel = cuda(R"(__global__ void test(int* data) {
      if (threadIdx.x == 0) {
        atomicAdd(data, 1);
        while (*(volatile int*)data < gridDim.x) {}
      }
      __syncthreads();
      atomicAdd(data + 1, 1);
    })");
  CHECK(read<i32>(run(kernel, launch_of(6, 128), setup), "data")[1] == 6 * 128);
  CHECK_THROWS_WITH(run(kernel, launch_of(7, 128), setup),
                    says("deadlock") && says("1 block cannot start until these end"));
}

TEST_CASE("A barrier does not wait for warps that have exited") {
  const fs::path kernel = cuda(R"(__global__ void test(int* data) {
      __shared__ int word;
      if (threadIdx.x >= 128) return;
      if (threadIdx.x == 127) word = 5;
      __syncthreads();
      if (threadIdx.x == 0) atomicAdd(data, word);
    })");
  CHECK(read<i32>(run(kernel, launch_of(2000, 256), any_gpu_and_mode()), "data")[0] == 10000);
}

TEST_CASE("A lock within a warp needs independent thread scheduling") {
  const fs::path kernel = ptx(R"(
    spin: atom.global.cas.b32 %r0, [%out], 0, 1; setp.ne.u32 %p0, %r0, 0; @%p0 bra spin;
    ld.volatile.global.u32 %r1, [%out+4]; add.u32 %r1, %r1, 1; st.volatile.global.u32 [%out+4], %r1;
    membar.gl; atom.global.exch.b32 %r0, [%out], 0;)");
  const Setup setup{.timed = GENERATE(true, false)};
  CHECK(read<i32>(run(kernel, launch_of(2, 64), setup), "data")[1] == 128);
  CHECK_THROWS_WITH(run(kernel, launch_of(1, 32), {.gpu = GENERATE("gtx280", "gtx480"), .timed = setup.timed}),
                    says("other lanes of the same warp wait"));
}

TEST_CASE("A cycle limit stops an endless loop") {
  Setup setup = any_gpu_and_mode();
  setup.max_cycles = 50'000;
  CHECK_THROWS_WITH(run(cuda("__global__ void test(volatile int* data) { for (;;) ++*data; }"), launch_of(1, 1), setup),
                    says("50,000") && says("--max-cycles"));
}

}  // namespace heddle::test
