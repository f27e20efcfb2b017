// Saturating kernels against published peak rates, in tera-operations a second. docs/guide/gpus.md gives the sources.
#include "isa/program/features.hpp"
#include "sim/config/presets.hpp"
#include "tests/support/fixtures.hpp"

namespace heddle::test {
namespace {

using Row = std::tuple<std::string, std::string, u32, f64>;  // GPU, instructions, operations in a warp, peak.

std::string ptx_loop(const std::string& body, u32 trips) {
  return fmt::format(
      ".reg .b32 %s<99>; .reg .b64 %w<99>; mov.u32 %r0, {}; again: {} sub.u32 %r0, %r0, 1; setp.ne.u32 %p0, %r0, 0; "
      "@%p0 bra again;",
      trips, body);
}

// The whole card's rate, from one processor with two warps on each scheduler, or eight on the oldest chips. An N in
// the instructions counts from 1 to 8, which makes independent chains.
void check_peak(const Row& row, const std::vector<std::string>& keys = {}) {
  const auto& [gpu, instructions, operations, published] = row;
  const GpuConfig config = Setup{gpu}.config();
  const u32 pooled = config.chip.cores_per_processor;
  const u32 warps = std::max(8U, 2 * config.core.schedulers * pooled);
  std::string body;
  for (u32 at = 0; at < 512; ++at)
    std::ranges::replace_copy(instructions + "\n", std::back_inserter(body), 'N', static_cast<char>('1' + at % 8));
  const auto microseconds = [&, name = gpu](u32 trips) {
    const fs::path kernel =
        config.target().is_nvidia()
            ? ptx(ptx_loop(body, trips))
            : amdgcn(
                  fmt::format("s_mov_b32 s4, {}\nagain:\n{}s_sub_u32 s4, s4, 1\ns_cbranch_scc0 again", trips - 1, body),
                  name, Setup{name}.with(keys).config().core.warp_size);
    const Run session = run(
        kernel, fmt::format("launches: [{{kernel: test, grid: 1, block: {} * gpu.warp_size, args: [null]}}]", warps),
        Setup{name}.with(keys).with({fmt::format("chip.cores={}", pooled)}));
    return config.microseconds(session->results[0].cycles);
  };
  INFO(gpu << ": " << instructions);
  CHECK(4.0 * 512 * warps * operations * config.chip.processors() / (microseconds(8) - microseconds(4)) / 1e6 ==
        Approx(published).epsilon(0.03));
}

}  // namespace

TEST_CASE("Every preset reaches its published FP32 and FP64 rates") {
  const std::map<std::string, std::pair<f64, f64>> published = {
      {"8800gtx", {0.3456, 0}},           {"gtx280", {0.6221, 0.07776}},     {"gtx285", {0.7085, 0.08856}},
      {"c1060", {0.6221, 0.07776}},       {"gtx480", {1.345, 0.1681}},       {"a100", {19.5, 9.7}},
      {"a100-40gb", {19.5, 9.7}},         {"a40", {37.42, 0.5846}},          {"a6000", {38.71, 0.6048}},
      {"rtx3080", {29.77, 0.4651}},       {"rtx3090", {35.58, 0.556}},       {"h100", {66.91, 33.45}},
      {"h200", {66.91, 33.45}},           {"r9nano", {8.192, 0.512}},        {"rx460", {2.15, 0.1344}},
      {"mi50", {13.41, 6.705}},           {"mi100", {23.1, 11.5}},           {"mi210", {22.63, 22.63}},
      {"mi250x", {47.87 / 2, 47.87 / 2}}, {"mi300x", {81.72, 81.72}},        {"mi300a", {81.72 * 6 / 8, 81.72 * 6 / 8}},
      {"rx5700xt", {9.754, 0.6096}},      {"rx6900xt", {23.04, 23.04 / 16}}, {"w6600", {9.247, 9.247 / 16}},
      {"rx7900xt", {51.48, 1.609}},       {"rx7900xtx", {61.39, 1.918}},     {"hd7970", {3.789, 0.9472}},
      {"r9-290x", {5.632, 0.704}},        {"v100", {14.13, 7.066}},          {"t4", {8.141, 0.2544}},
      {"rtx2080ti", {13.45, 0.4202}},     {"l40", {90.52, 90.52 / 64}},      {"rtx4090", {82.58, 1.290}},
      {"rx9070xt", {48.66, 1.521}},       {"mi355x", {157.3 / 2, 78.6}}};
  for (const std::string& gpu : preset_names()) {
    const GpuConfig config = Setup{gpu}.config();
    if (config.target().is_vliw()) continue;  // They are in vliw_test.cpp.
    const auto [singles, doubles] = published.at(gpu);
    const u32 operations = 2 * config.core.warp_size;
    if (config.target().is_nvidia()) {
      check_peak({gpu, "fma.rn.f32 %sN0, %sN0, %r1, %r1;", operations, singles});
      // A GeForce falls short of it: a warp takes 16 cycles on the pooled lanes, and more to get there.
      const f64 share = 16.0 / (16 + config.core.fp64_transfer_cycles);
      if (doubles != 0) check_peak({gpu, "fma.rn.f64 %wN0, %wN0, %d1, %d1;", operations, share * doubles});
      continue;
    }
    const bool pairs = config.target().has(Feature::DualIssue);
    check_peak({gpu,
                pairs ? "v_dual_fmac_f32 vN0, v0, v1 :: v_dual_fmac_f32 vN1, v2, v3" : "v_fma_f32 vN0, vN0, 1.0, 1.0",
                operations * (pairs ? 2 : 1), singles});
    check_peak({gpu, "v_fma_f64 v[N0:N1], v[N0:N1], 1.0, 1.0", operations, doubles});
  }
}

TEST_CASE("AMD's cards reach their published matrix, packed and dot-product rates") {
  const std::string halves = " v[N0:N7], v[0:7], v[0:7], v[N0:N7]";
  for (const Row& row : std::vector<Row>{
           {"mi100", "v_mfma_f32_32x32x2f32 a[0:15], v1, v2, a[0:15]", 2 * 32 * 32 * 2, 46.1},
           {"mi100", "v_mfma_f32_16x16x16f16 a[0:3], v[2:3], v[4:5], a[0:3]", 2 * 16 * 16 * 16, 184.6},
           {"mi100", "v_mfma_f32_4x4x4f16 a[0:3], v[2:3], v[4:5], a[0:3]", 2 * 16 * 4 * 4 * 4, 184.6},
           {"mi100", "v_mfma_i32_32x32x8i8 a[0:15], v1, v2, a[0:15]", 2 * 32 * 32 * 8, 184.6},
           {"mi100", "v_mfma_f32_32x32x4bf16 a[0:15], v1, v2, a[0:15]", 2 * 32 * 32 * 4, 92.3},
           {"mi100", "v_dot8_i32_i4 v1, v2, v3, v1", 2 * 64 * 8, 184.6},
           {"mi50", "v_pk_fma_f16 v1, v2, v3, v1", 4 * 64, 26.82},
           {"mi210", "v_mfma_f32_32x32x8f16 a[0:15], v[2:3], v[4:5], a[0:15]", 2 * 32 * 32 * 8, 181},
           {"mi250x", "v_mfma_f32_32x32x8bf16_1k a[0:15], v[2:3], v[4:5], a[0:15]", 2 * 32 * 32 * 8, 383.0 / 2},
           // The MI300X's follow from the operations a cycle in AMD's calculator.
           {"mi300x", "v_mfma_f32_32x32x8_f16 a[0:15], v[2:3], v[4:5], a[0:15]", 2 * 32 * 32 * 8, 2048 * 304 * 2.1e-3},
           {"mi300x", "v_mfma_f32_16x16x32_fp8_fp8 a[0:3], v[2:3], v[4:5], a[0:3]", 2 * 16 * 16 * 32,
            4096 * 304 * 2.1e-3},
           {"mi300x", "v_mfma_f64_16x16x4_f64 a[0:7], v[2:3], v[4:5], a[0:7]", 2 * 16 * 16 * 4, 256 * 304 * 2.1e-3},
           {"mi355x", "v_pk_fma_f32 v[N0:N1], v[2:3], v[4:5], v[N0:N1]", 4 * 64, 157.3},
           {"mi355x", "v_mfma_f32_32x32x16_f16 a[0:15], v[4:7], v[8:11], a[0:15]", 2 * 32 * 32 * 16, 2500},
           {"mi355x", "v_mfma_f32_32x32x64_f8f6f4 a[0:15], v[4:11], v[12:19], a[0:15]", 2 * 32 * 32 * 64, 5000},
           {"mi355x", "v_mfma_f32_32x32x64_f8f6f4 a[0:15], v[4:7], v[8:11], a[0:15] cbsz:4 blgp:4", 2 * 32 * 32 * 64,
            10000},
           {"mi355x", "v_mfma_f64_16x16x4_f64 a[0:7], v[2:3], v[4:5], a[0:7]", 2 * 16 * 16 * 4, 78.6},
           {"rx9070xt", "v_wmma_f32_16x16x16_f16 v[N0:N7], v[0:3], v[4:7], v[N0:N7]", 2 * 16 * 16 * 16, 195},
           {"rx9070xt", "v_wmma_f32_16x16x16_fp8_fp8 v[N0:N7], v[0:1], v[2:3], v[N0:N7]", 2 * 16 * 16 * 16, 389},
           {"rx6900xt", "v_pk_fma_f16 vN0, v2, v3, vN0", 4 * 32, 46.08},
           {"rx7900xt", "v_wmma_f32_16x16x16_f16" + halves, 2 * 16 * 16 * 16, 103},
           {"rx7900xtx", "v_wmma_f32_16x16x16_bf16" + halves, 2 * 16 * 16 * 16, 122.8}})
    check_peak(row);
  check_peak({"rx7900xtx", "v_fma_f32 vN0, vN0, 1.0, 1.0", 2 * 64, 61.39}, {"core.warp_size=64"});
  check_peak({"rx6900xt", "v_fma_f32 vN0, vN0, 1.0, 1.0", 2 * 64, 23.04}, {"core.warp_size=64"});
}

TEST_CASE("NVIDIA's cards reach their published tensor, half-precision and dual-issue rates") {
  const std::string sums = "{%sN0, %sN1, %sN2, %sN3}";
  const std::string operands = " " + sums + ", {%r1, %r2, %r3, %r4}, {%r5, %r6}, " + sums + ";";
  const std::string mma = "mma.sync.aligned.";
  const auto product = [&](const char* form) { return mma + form + operands; };
  const std::string eight = "{%sN0, %sN1, %sN2, %sN3, %sN4, %sN5, %sN6, %sN7}";
  const std::string on_volta =
      mma + "m8n8k4.row.col.f32.f16.f16.f32 " + eight + ", {%r1, %r2}, {%r3, %r4}, " + eight + ";";
  const std::string on_turing = mma + "m16n8k8.row.col.f32.f16.f16.f32 " + sums + ", {%r1, %r2}, {%r3}, " + sums + ";";
  for (const Row& row :
       std::vector<Row>{{"v100", on_volta, 4 * 2 * 8 * 8 * 4, 112},
                        {"v100", "fma.rn.f16x2 %sN0, %r1, %r1, %sN0;", 4 * 32, 28.26},
                        {"t4", on_turing, 2 * 16 * 8 * 8, 65.13},
                        // The white paper's 56.9 is at 1,635 MHz.
                        {"rtx2080ti", on_turing, 2 * 16 * 8 * 8, 56.9 * 1545 / 1635},
                        {"l40", product("m16n8k16.row.col.f32.f16.f16.f32"), 2 * 16 * 8 * 16, 181},
                        {"l40", product("m16n8k8.row.col.f32.tf32.tf32.f32"), 2 * 16 * 8 * 8, 90.5},
                        {"l40", product("m16n8k32.row.col.f32.e4m3.e4m3.f32"), 2 * 16 * 8 * 32, 362},
                        {"rtx4090", product("m16n8k16.row.col.f32.f16.f16.f32"), 2 * 16 * 8 * 16, 165.2},
                        {"rtx4090", product("m16n8k32.row.col.f32.e4m3.e4m3.f32"), 2 * 16 * 8 * 32, 330.3},
                        {"rtx4090", product("m16n8k32.row.col.s32.s8.s8.s32"), 2 * 16 * 8 * 32, 660.6},
                        {"a100", product("m16n8k16.row.col.f32.f16.f16.f32"), 2 * 16 * 8 * 16, 312},
                        {"a100", product("m16n8k16.row.col.f32.bf16.bf16.f32"), 2 * 16 * 8 * 16, 312},
                        {"a100", product("m16n8k8.row.col.f32.tf32.tf32.f32"), 2 * 16 * 8 * 8, 156},
                        {"a100", product("m16n8k32.row.col.s32.s8.s8.s32"), 2 * 16 * 8 * 32, 624},
                        {"a100", mma + "m8n8k4.row.col.f64.f64.f64.f64 {%wN0, %wN1}, {%d1}, {%d2}, {%wN0, %wN1};",
                         2 * 8 * 8 * 4, 19.5},
                        {"a100", "fma.rn.f16x2 %sN0, %r1, %r1, %sN0;", 4 * 32, 78},
                        {"a40", "fma.rn.f16x2 %sN0, %r1, %r1, %sN0;", 4 * 32, 37.42},
                        {"c1060", "fma.rn.f32 %sN0, %sN0, %r1, %r1; mul.rn.f32 %sN1, %sN1, %r1;", 3 * 32, 0.933}})
    check_peak(row);
}

}  // namespace heddle::test
