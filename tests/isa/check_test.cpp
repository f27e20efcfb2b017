// A planted bug of each kind, its mended twin, and the correct workloads.
#include "isa/support/text.hpp"
#include "tests/support/fixtures.hpp"
#include "tools/launch/checking.hpp"
#include "tools/launch/workloads.hpp"

namespace heddle::test {
namespace {

using Texts = std::vector<std::string>;

std::vector<Finding> bugs_in(const fs::path& launch_file, const Setup& setup) {
  return find_bugs(
      launch_file, setup.config(),
      {.overrides = {.params = read_assignments("-p", setup.params), .compiler = setup.compiler, .isa = setup.isa}});
}

std::vector<Finding> bugs_of(const fs::path& source, const Setup& setup,
                             const std::string& shape = "grid: 2, block: 128", const std::string& buffer = "") {
  return bugs_in(scratch_file("launch.yaml", fmt::format("source: {}\nbuffers: {{out: {{type: i32, count: 1024{}}}}}\n"
                                                         "launches: [{{kernel: test, {}, args: [out]}}]\n",
                                                         yaml_scalar(source), buffer, shape)),
                 setup);
}

// The body starts on line 4.
fs::path kernel(const std::string& body) {
  return cuda(
      "__global__ void test(int* out) {\n__shared__ int tile[128];\n"
      "const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n" +
      body + "\n}");
}

// "shared_race 4 5"
Texts summaries(const std::vector<Finding>& findings) {
  Texts texts;
  for (const Finding& finding : findings) {
    std::set<u32> lines;
    for (const SourceLine& line : finding.lines) lines.insert(line.line);
    texts.emplace_back(name_of(finding.kind));
    for (const u32 line : lines) texts.back() += fmt::format(" {}", line);
  }
  return texts;
}

}  // namespace

TEST_CASE("Check: races, with both lines and both threads") {
  const Setup setup = GENERATE(from_range(all_compilers()));
  INFO(setup);
  const auto found = [&](const std::string& body) { return summaries(bugs_of(kernel(body), setup)); };
  CHECK(found("tile[t] = i;\nout[i] = tile[127 - t];") == Texts{"shared_race 4 5"});
  CHECK(found("tile[t] = i;\n__syncthreads();\nout[i] = tile[127 - t];").empty());
  // Each word's own thread reads it too, which must not hide the other reader.
  CHECK(found("tile[t] = out[i];\n__syncthreads();\nconst int sum = tile[t] + tile[t ^ 64];\ntile[t] = sum;\n"
              "__syncthreads();\nout[i] = tile[t ^ 1];") == Texts{"shared_race 6 7"});
  CHECK(found("tile[t] = 0;\n__syncthreads();\natomicAdd(&tile[t % 4], 1);\nout[i] = tile[t];") ==
        Texts{"shared_race 6 7"});

  // A barrier does nothing for two blocks.
  const std::vector<Finding> blocks =
      bugs_of(kernel("out[i] = t;\n__syncthreads();\nif (i == 3) out[999] = out[200];"), setup);
  REQUIRE(summaries(blocks) == Texts{"global_race 4 6"});
  for (const char* part : {"byte 800 of buffer 'out'", "thread (3, 0, 0) of block (0, 0, 0) read", "kernel.cu:4",
                           "thread (72, 0, 0) of block (1, 0, 0) wrote", "kernel.cu:6"})
    CHECK_THAT(blocks[0].message, Catch::Contains(part));
  CHECK(found("out[i / 2] = t;") == Texts{"global_race 4"});
  CHECK(found("out[0] = 1;").empty());
  CHECK(found("((char*)out)[t % 2 * 2 + blockIdx.x + t / 2 * 4] = i;").empty());
}

TEST_CASE("Check: atomics and fences order blocks") {
  const Setup setup = GENERATE(from_range(all_compilers()));
  INFO(setup);
  // The last block to finish reads what the others wrote.
  CHECK(bugs_of(kernel("out[i + 1] = t;\n__threadfence();\n__syncthreads();\n"
                       "if (t == 0) tile[0] = atomicAdd(out, 1);\n__syncthreads();\n"
                       "if (tile[0] == gridDim.x - 1) out[512 + t] = out[1 + t] + out[129 + t];"),
                setup)
            .empty());
  CHECK(bugs_of(kernel("if (t != 0) return;\nwhile (atomicCAS(out, 0, 1) != 0) {}\n__threadfence();\nout[1] += i;\n"
                       "__threadfence();\natomicExch(out, 0);"),
                setup, "grid: 8, block: 64")
            .empty());
  CHECK(summaries(bugs_of(kernel("if (t == 0) out[1] += i + 1;"), setup)) == Texts{"global_race 4"});
}

TEST_CASE("Check: lanes race unless they run in lockstep, or meet in between") {
  const auto found = [](const std::string& between, const Setup& setup) {
    const std::string body = "volatile int* v = tile; v[t] = i;\n" + between + "\nout[i] = v[t ^ 1];";
    return summaries(bugs_of(kernel(body), setup));
  };
  for (const Setup& independent : {Setup{"a100"}, Setup{.gpu = "h100", .compiler = "auto", .isa = "auto"}}) {
    INFO(independent);
    CHECK(found("", independent) == Texts{"shared_race 4 6"});
    CHECK(found("__threadfence_block();", independent) == Texts{"shared_race 4 6"});
    CHECK(found("__syncwarp();", independent).empty());
    CHECK(found("__syncwarp(3 << t % 32 / 2 * 2);", independent).empty());
    CHECK(found("__syncwarp(0x55555555 << t % 2);", independent) == Texts{"shared_race 4 6"});
    CHECK(found("__syncthreads();", independent).empty());

    // Lanes do not meet at an mbarrier that is only set up. They do when each arrives, and waits for the rest.
    const std::string set_up =
        "__shared__ long object; const unsigned at = __cvta_generic_to_shared(&object); "
        R"(if (t == 0) asm volatile("mbarrier.init.shared.b64 [%0], 128;" :: "r"(at));)";
    CHECK(found(set_up, independent) == Texts{"shared_race 4 6"});
    const std::string wait =
        R"(__syncthreads(); v[t] = -i; long token; int ended = 0; )"
        R"(asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(at)); while (!ended) )"
        R"(asm volatile("{.reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p;}")"
        R"( : "=r"(ended) : "r"(at), "l"(token));)";
    CHECK(found(set_up + wait, independent).empty());
  }
  CHECK(found("", {"gtx480"}).empty());
  CHECK(found("", {"mi100"}).empty());
}

TEST_CASE("Check: lost updates, missing fences, and stores beside atomics") {
  const Setup setup = GENERATE(Setup{"a100"}, Setup{"mi100"}, Setup{"rx7900xt"});
  INFO(setup);
  const auto found = [&](const std::string& body, const std::string& shape) {
    return summaries(bugs_of(kernel(body), setup, shape));
  };
  const std::vector<Finding> lost = bugs_of(kernel("*out += 1;"), setup, "grid: 1, block: 32");
  REQUIRE(summaries(lost) == Texts{"global_race 4"});
  CHECK_THAT(lost[0].message, Catch::Contains("loses an update"));
  CHECK(found("if (t < 64) tile[t] = 0;\nout[i] = atomicAdd(&tile[t % 64], 1);", "grid: 1, block: 128") ==
        Texts{"shared_race 4 5"});
  // Every thread stores the one value before it reads it.
  CHECK(found("*(volatile int*)tile = 7;\nout[i] = *(volatile int*)tile;", "grid: 1, block: 128").empty());

  const auto last_block = [&](const std::string& before, const std::string& after) {
    return found(fmt::format("if (t == 0) {{ out[1 + blockIdx.x] = i; {} tile[0] = atomicAdd(out, 1); {} }}\n"
                             "__syncthreads();\nif (tile[0] == 63) {{ out[100 + t] = out[1 + t]; if (!t) *out = 0; }}",
                             before, after),
                 "grid: 64, block: 64");
  };
  CHECK(last_block("__threadfence();", "").empty());
  CHECK(last_block("", "") == Texts{"missing_fence 4 6"});
  CHECK(last_block("", "__threadfence();") == Texts{"missing_fence 4 6"});

  const auto flagged = [&](const std::string& fence) {
    return found(fmt::format("volatile int* flag = out; if (i == 0) {{ out[64] = 5; {} *flag = 1; }}\n"
                             "if (i == 64) {{ while (*flag == 0) {{}} __threadfence(); out[128] = out[64]; }}",
                             fence),
                 "grid: 2, block: 64");
  };
  CHECK(flagged("__threadfence();").empty());
  if (setup.gpu == "a100") CHECK(flagged("") == Texts{"missing_fence 4 5"});
}

TEST_CASE("Check: shuffles from inactive lanes, and overruns of shared arrays") {
  const Setup setup = GENERATE(Setup{"a100"}, Setup{.gpu = "h100", .compiler = "auto", .isa = "auto"}, Setup{"mi100"},
                               Setup{"rx7900xt"});
  INFO(setup);
  const auto found = [&](const std::string& body) {
    return summaries(bugs_of(kernel(body), setup, "grid: 1, block: 32"));
  };
  const std::string sum =
      "int v = out[t]; if (t < 20) {{ for (int gap = 16; gap; gap /= 2) {{\n"
      "const int other = __shfl_down_sync(0xfffff, v, gap);\n{} }} if (!t) out[99] = v; }}";
  CHECK(found(fmt::format(fmt::runtime(sum), "v += other;")) == Texts{"inactive_lane 5"});
  CHECK(found(fmt::format(fmt::runtime(sum), "if (t + gap < 20) v += other;")).empty());

  const std::string two = "__shared__ int a[32], b[32]; a[t] = out[t]; b[t] = out[t + 32]; __syncthreads();\n";
  CHECK(found(two + "out[t] = a[t + 1] + b[31 - t];") == Texts{"shared_overrun 5"});
  CHECK(found(two + "out[t] = a[31 - t] + b[t - 1];") == Texts{"shared_overrun 5"});
  CHECK(found(two + "out[t] = (t % 2 ? a : b)[31 - t];").empty());
}

TEST_CASE("Check: uninitialised memory, divergent barriers and misaligned accesses") {
  const Setup setup = GENERATE(from_range(all_compilers()));
  INFO(setup);
  const auto found = [&](const std::string& body, const std::string& buffer = "") {
    return summaries(bugs_of(kernel(body), setup, "grid: 2, block: 128", buffer));
  };
  CHECK(found("if (t < 100) tile[t] = i;\n__syncthreads();\nout[i] = tile[127 - t];") == Texts{"uninitialised_read 6"});
  CHECK(found("int own[300];\nfor (int at = 0; at < t; ++at) own[at] = out[512 + at];\nout[i] = own[t + out[999]];") ==
        Texts{"uninitialised_read 6"});
  // It matters only if it is used, however it gets there.
  const std::string moved =
      "__shared__ int other[128]; if (t < 100) tile[t] = i; __syncthreads();\n"
      "((volatile int*)other)[t] = tile[t ^ 1] + 1; __syncthreads();\n";
  CHECK(found(moved + "out[i] = other[t % 100];").empty());
  CHECK(found(moved + "const int v = ((volatile int*)other)[t]; out[i] = t < 100 ? v : 1;").empty());
  CHECK(found(moved + "const int v = ((volatile int*)other)[t]; out[i] = t < 101 ? v : 1;") ==
        Texts{"uninitialised_read 5"});
  CHECK(found(moved + "if (other[127 - t] > 5) out[i] = 1;") == Texts{"uninitialised_read 5"});
  CHECK(found("out[i] += t;").empty());
  CHECK(found("out[i] += t;", ", uninitialised: true") == Texts{"uninitialised_read 4"});

  CHECK(found("if (t < 64)\n__syncthreads();\nout[i] = t;") == Texts{"divergent_barrier 5"});
  CHECK(found("if (t % 2 == 0)\n__syncthreads();\nout[i] = t;") == Texts{"divergent_barrier 5"});
  CHECK(found("if (blockIdx.x == 0)\n__syncthreads();\nout[i] = t;").empty());

  CHECK(found("*(int*)((char*)(out + i) + 2) = t;") == Texts{"misaligned_access 4"});
}

TEST_CASE("Check: too few wait states around an MFMA") {
  // The counts are from the tables of required NOPs in the CDNA 1 and CDNA 3 manuals.
  const auto found = [](const std::string& gpu, const std::string& first, u32 wait_states, const std::string& second) {
    const std::string code = fmt::format("{}\n.rept {}\ns_nop 0\n.endr\n{}", first, wait_states, second);
    return bugs_of(amdgcn(code, gpu), {gpu}, "grid: 1, block: 64");
  };
  const auto needs = [&](const std::string& gpu, const std::string& first, u32 wait_states, const std::string& second) {
    return found(gpu, first, wait_states, second).empty() && found(gpu, first, wait_states - 1, second).size() == 1;
  };
  const std::string product = "v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[0:3]";
  const std::string read = "v_accvgpr_read_b32 v4, a3";
  CHECK(needs("mi100", product, 10, read));
  CHECK(needs("mi100", product, 4, "v_mfma_f32_16x16x16f16 a[4:7], a[0:1], v[2:3], a[4:7]"));
  CHECK(needs("mi100", product, 2, "v_mfma_f32_16x16x16f16 a[8:11], v[0:1], v[2:3], a[2:5]"));
  CHECK(needs("mi100", "v_mov_b32 v2, 0", 2, product));
  CHECK(needs("mi300x", product, 7, read));
  CHECK(found("mi100", product, 0, product).empty());
  CHECK(found("mi100", product + "\ns_nop 9", 0, read).empty());
  CHECK_THAT(found("mi100", product, 3, read).at(0).message, Catch::Contains("after 3 wait states, of the 10 needed"));
}

TEST_CASE("Check: a missing s_waitcnt") {
  const auto found = [](const std::string& wait, const std::string& used) {
    return bugs_of(amdgcn(fmt::format("v_mov_b32 v0, 0\nglobal_load_dword v1, v0, s[0:1]\n"
                                      "global_load_dword v2, v0, s[0:1] offset:4\n{}\nv_mov_b32 v3, {}",
                                      wait, used)),
                   {"mi100"}, "grid: 1, block: 64");
  };
  // Loads end in order, so waiting until one is left covers only the first.
  CHECK(found("s_waitcnt vmcnt(1)", "v1").empty());
  CHECK(found("s_waitcnt vmcnt(0)", "v2").empty());
  CHECK(found("s_waitcnt lgkmcnt(0)", "v1").size() == 1);
  const std::vector<Finding> early = found("s_waitcnt vmcnt(1)", "v2");
  REQUIRE(early.size() == 1);
  CHECK(early[0].kind == Finding::Kind::MissingWait);
  CHECK(early[0].lines.at(1).line == early[0].lines[0].line + 2);
  CHECK_THAT(early[0].message, Catch::Contains("s_waitcnt vmcnt") && Catch::Contains("offset:4"));
  // Scalar loads end in any order.
  CHECK(found("s_load_dword s4, s[0:1], 0\ns_load_dword s5, s[0:1], 4\ns_waitcnt lgkmcnt(1)", "s4").size() == 1);
}

TEST_CASE("Check: each of RDNA 4's counters covers only its own kind of access") {
  const auto found = [](const std::string& access, const std::string& wait) {
    return bugs_of(amdgcn(fmt::format("v_mov_b32 v0, 0\nds_store_b32 v0, v0\n{}\n{} 0\nv_add_nc_u32 v3, s4, v1", access,
                                      wait),
                          "rx9070xt"),
                   {"rx9070xt"}, "grid: 1, block: 1")
        .size();
  };
  const std::vector<std::pair<std::string, std::string>> counters = {
      {"global_load_b32 v1, v0, s[0:1]", "s_wait_loadcnt"},
      {"ds_load_b32 v1, v0", "s_wait_dscnt"},
      {"s_load_b32 s4, s[0:1], 0", "s_wait_kmcnt"}};
  for (const auto& [access, own] : counters) {
    for (const auto& [other_access, wait] : counters) CHECK(found(access, wait) == (wait == own ? 0 : 1));
  }
}

TEST_CASE("Check: the workloads have no bugs") {
  const Setup setup = GENERATE(Setup{"a100"}, Setup{"mi100"}, Setup{"rx9070xt"}, Setup{"h100", "auto"}.sass());
  // Several blocks of each, by folder.
  const std::map<std::string, Texts> sizes = {{"attention", {"n=70", "heads=2"}},
                                              {"hgemm", {"n=128"}},
                                              {"mandelbrot", {"n=75"}},
                                              {"nbody", {"n=300"}},
                                              {"sgemm", {"n=128"}},
                                              {"softmax", {"rows=101"}},
                                              {"stencil", {"n=101"}},
                                              {"transpose", {"n=150"}},
                                              {"triad", {"megabytes=1"}},
                                              {"plugins", {"n=1024"}},
                                              {"opencl", {}}};
  for (const std::string& name : workload_names()) {
    const std::string folder = name.substr(0, name.find('/'));
    if (folder == "micro" || folder == "measured" || folder == "labs" || folder == "suite" || name == "hgemm/hopper")
      continue;
    INFO(name << " on " << setup);
    const Texts size = sizes.contains(folder) ? sizes.at(folder) : Texts{"n=9001"};
    CHECK(summaries(bugs_in(workload_file(name), setup.at(size))).empty());
  }
  CHECK(bugs_in(workload_file("suite/components"), setup).empty());
  CHECK(bugs_in(workload_file("hgemm/hopper"), Setup{"h100"}.at({"n=256"})).empty());
}

TEST_CASE("Check: a finding sets the exit status, even if the kernel then faults") {
  const auto run_checked = [](const std::string& body) {
    return program(
        "run --gpu a100 --check " +
        shell_word(scratch_file("launch.yaml", "source: " + yaml_scalar(kernel(body)) +
                                                   "\nbuffers: {out: {type: i32, count: 64}}\n"
                                                   "launches: [{kernel: test, grid: 1, block: 32, args: [out]}]")));
  };
  CHECK_THAT(run_checked("out[i] = t;").out, Catch::Contains("Passed: --check found no bugs."));
  CHECK(run_checked("out[0] = t;").status == 1);
  CHECK(run_checked("*(int*)((char*)(out + i) + 2) = t;").status == 1);
  CHECK(run_checked("out[i + 64] = t;").status == 3);
}

}  // namespace heddle::test
