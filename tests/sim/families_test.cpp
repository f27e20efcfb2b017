// The mechanisms that only some families have, against values worked out from their configs.
#include "tests/support/fixtures.hpp"

namespace heddle::test {
namespace {

// Each thread reads one word, whose index is the expression.
Run read_words(const Setup& setup, const std::string& index, u32 blocks, u32 threads, u64 words = 1 << 22,
               u32 repeat = 1) {
  return run(cuda(fmt::format(
                 "__global__ void test(const int* data, int* never) {{ const unsigned t = threadIdx.x, b = blockIdx.x;"
                 " if (data[{}] == 1) *never = 1; }}",
                 index)),
             fmt::format("buffers: {{data: {{type: i32, count: {}}}}}\nlaunches: [{{kernel: test, grid: {}, block: {}, "
                         "args: [data, null], repeat: {}}}]",
                         words, blocks, threads, repeat),
             setup);
}

f64 cycles_of(const Run& session) { return static_cast<f64>(session->results.back().cycles); }

}  // namespace

// The cases of the CUDA programming guide's figures for compute capabilities 1.0 and 1.2.
TEST_CASE("Tesla coalesces by half-warps, strictly on the G80 and by segments on the GT200") {
  using Traffic = std::pair<f64, f64>;  // Transactions, and their 32-byte sectors.
  const auto traffic = [](const char* gpu, const char* index) {
    const Run session = read_words({gpu}, index, 1, 32, 4096);
    return Traffic{counter(session, "l1.requests"), counter(session, "l1.load_sectors")};
  };
  CHECK(traffic("8800gtx", "t") == Traffic{2, 4});
  CHECK(traffic("8800gtx", "t ^ 1") == Traffic{32, 32});
  CHECK(traffic("8800gtx", "t + 1") == Traffic{32, 32});
  CHECK(traffic("gtx280", "t") == Traffic{2, 4});
  CHECK(traffic("gtx280", "t ^ 1") == Traffic{2, 4});
  CHECK(traffic("gtx280", "t + 1") == Traffic{3, 4 + 2 + 1});
  CHECK(traffic("gtx280", "2 * t") == Traffic{2, 8});
  CHECK(traffic("gtx480", "t + 1") == Traffic{2, 2});
}

TEST_CASE("Tesla caches no global data") {
  CHECK(counter(read_words({"gtx280"}, "t", 64, 256, 256, 2), "dram.read_bytes") == Approx(64 * 1024).margin(1024));
  CHECK(counter(read_words({"gtx480"}, "t", 64, 256, 256, 2), "dram.read_bytes") < 1024);
}

TEST_CASE("A stride of all the GT200's partitions camps on one") {
  const auto cycles = [](const char* index) { return cycles_of(read_words({"gtx280"}, index, 2048, 256)); };
  CHECK(cycles("(4 * b + t / 64) * 512 + t % 64") / cycles("256 * b + t") > 5);
}

TEST_CASE("The SMs of a TPC share its path to memory") {
  const Setup setup = Setup{"gtx280"}.with({"chip.cores=3", "network.bytes_per_cycle=2"});
  const auto rate = [](const Setup& one) {
    return 2048.0 * 512 / cycles_of(read_words(one, "128 * b + t", 2048, 128));
  };
  CHECK(rate(setup) == Approx(2).epsilon(0.03));
  CHECK(rate(setup.with({"network.per_group=false"})) == Approx(6).epsilon(0.03));
}

TEST_CASE("Tesla has 16 banks, and multiplies 24 bits four times as fast as 32") {
  const Setup setup = Setup{"gtx280"}.with({"chip.cores=1"});
  const char* const launch = "launches: [{kernel: test, grid: 1, block: 512, args: [null]}]";
  const Run strided =
      run(ptx(".shared .b32 words[4096]; mov.u32 %r1, %laneid; shl.b32 %r1, %r1, 4; st.shared.b32 [%r1], %r1;"), launch,
          setup);
  CHECK(counter(strided, "shared.passes") == 16 * 2 * 4);
  const auto cycles = [&](const std::string& opcode, u32 count) {
    std::string code = "mov.u32 %r2, %clock; mov.u32 %r1, %r2;";
    for (u32 at = 0; at < count; ++at) code += opcode + ".lo.u32 %r1, %r1, %r2;";
    // The second launch finds its code in the cache.
    return cycles_of(run(ptx(code), "launches: [{kernel: test, grid: 1, block: 512, args: [null], repeat: 2}]", setup));
  };
  CHECK(cycles("mul24", 400) - cycles("mul24", 200) == Approx(200 * 16 * 4).epsilon(0.05));
  CHECK(cycles("mul", 400) - cycles("mul", 200) == Approx(200 * 16 * 16).epsilon(0.05));
}

TEST_CASE("An old chip refuses what it lacks, with the reason") {
  const auto refusal = [](const char* gpu, const std::string& body, u32 threads = 32) {
    return prepare(cuda("__global__ void test(float* x) { " + body + "; }"),
                   fmt::format("launches: [{{kernel: test, grid: 1, block: {}, args: [null]}}]", threads), {gpu});
  };
  CHECK_THROWS_WITH(refusal("8800gtx", "*x = *x * 0.1"),
                    says("FP64") && says("this GPU is sm_10, and that came with sm_13"));
  CHECK_NOTHROW(refusal("gtx280", "*x = *x * 0.1"));
  CHECK_NOTHROW(refusal("8800gtx", "*x = sinf(*x) + expf(x[1]) + logf(x[2]) + powf(x[3], x[4]) + x[5] / sqrtf(x[6])"));
  CHECK_THROWS_WITH(refusal("gtx480", "*x = __shfl_down_sync(~0u, *x, 1)"), says("shuffles") && says("sm_30"));
  CHECK_THROWS_WITH(refusal("gtx280", "*x = 1", 1024), says("gtx280 allows 512"));
  CHECK_NOTHROW(refusal("gtx480", "*x = 1", 1024));
}

TEST_CASE("A workgroup processor pools the SIMDs and LDS of two CUs") {
  const fs::path kernel =
      cuda("__global__ void test() { extern __shared__ int words[]; ((volatile int*)words)[threadIdx.x] = 0; }");
  const auto blocks = [&](const Setup& setup, u32 shared_bytes) {
    return run(kernel, fmt::format("launches: [{{kernel: test, grid: 1, block: 256, shared_bytes: {}}}]", shared_bytes),
               setup)
        ->results[0]
        .occupancy.blocks_per_core;
  };
  const Setup setup{"rx6900xt"};
  CHECK(blocks(setup, 1024) == 4 * 16 / 8);
  CHECK(blocks(setup.with({"core.warp_size=64"}), 1024) == 4 * 16 / 4);
  CHECK(blocks(setup, 40 << 10) == 3);
  CHECK(blocks(setup.with({"chip.cores_per_processor=1"}), 40 << 10) == 1);
  // Each CU has its own L0, so both miss, and their shader array's L1 misses once.
  const Run shared_line = read_words(setup, "t % 32", 1, 128, 32);
  CHECK(counter(shared_line, "l1.hit_rate") == 0.5);
}

TEST_CASE("A cluster's cache and the L3 catch what the level before misses") {
  // Each CU of one workgroup processor misses each of 512 lines once, and only the first to ask goes further.
  const Run shared = read_words(Setup{"rx6900xt"}.with({"chip.cores=2", "chip.clusters=1", "l1.size=128 KiB"}),
                                "b / 4 * 256 + t % 32 + (b + t / 32) % 8 * 32", 256, 256, 1 << 14);
  CHECK(counter(shared, "cluster_cache.hit_rate") == Approx(0.5).margin(0.01));
  const Setup setup = Setup{"rx6900xt"}.with({"l2.size=1 MiB", "l3.size=16 MiB"});
  const Run fits = read_words(setup, "256 * b + t", 8192, 256, 1 << 21, 2);
  CHECK(counter(fits, "l3.hit_rate") == Approx(1).margin(0.001));
  CHECK(counter(fits, "dram.read_bytes") < 1024);
  const Run spills = read_words(setup.with({"l3.size=2 MiB"}), "256 * b + t", 8192, 256, 1 << 21, 2);
  CHECK(counter(spills, "dram.read_bytes") == Approx(8 << 20).epsilon(0.001));
}

TEST_CASE("Each chiplet's L2 fetches shared data for itself") {
  const auto fetched_sectors = [](const Setup& setup) {
    const Run session = read_words(setup, "32 * t", 304, 1024, 1 << 15);
    return counter(session, "l2.sectors") * (1 - counter(session, "l2.hit_rate"));
  };
  CHECK(fetched_sectors({"mi300x"}) == Approx(8 * 1024).epsilon(0.02));
  CHECK(fetched_sectors(Setup{"mi300x"}.with({"l2.chiplets=1"})) == Approx(1024).epsilon(0.02));
}

}  // namespace heddle::test
