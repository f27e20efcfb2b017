// Single instructions, of gfx908 unless a test says otherwise. The expected values are worked out from AMD's
// instruction set manual.
#include "tests/support/fixtures.hpp"

namespace heddle::test {
namespace {

const char* const kOneWave =
    "buffers: {out: {type: u32, count: 64}}\nlaunches: [{kernel: test, grid: 1, block: 64, args: [out]}]";

using Case = std::pair<std::string, u32>;

// Each case leaves its answer in v1, and lane 37's is checked. v0 is the lane, v2 is 0x8899aabb and v3 is 0x11223344.
// All cases go in one kernel, since each kernel costs a run of the assembler.
void check_cases(const std::vector<Case>& cases, const std::string& gpu = "mi100") {
  std::string code;
  for (size_t at = 0; at < cases.size(); ++at) {
    std::string body = cases[at].first;
    std::ranges::replace(body, ';', '\n');
    code += fmt::format(
        "v_mov_b32 v1, 0\nv_mov_b32 v2, 0x8899aabb\nv_mov_b32 v3, 0x11223344\n{}\ns_mov_b64 exec, -1\ns_waitcnt 0\n"
        "v_cmp_eq_u32 vcc, 37, v0\ns_mov_b64 exec, vcc\nv_mov_b32 v15, {}\nglobal_store_dword v15, v1, "
        "s[0:1]\ns_mov_b64 exec, -1\n",
        body, 4 * at);
  }
  const std::vector<u32> got =
      read<u32>(run(amdgcn(code, gpu, 64), kOneWave, Setup{gpu}.with({"core.warp_size=64"})), "out");
  for (size_t at = 0; at < cases.size(); ++at) {
    INFO(cases[at].first);
    CHECK(got[at] == cases[at].second);
  }
}

}  // namespace

TEST_CASE("AMD operand modifiers") {
  check_cases({
      {"v_mov_b32_sdwa v1, v2 src0_sel:BYTE_0", 0xbb},
      {"v_mov_b32_sdwa v1, v2 src0_sel:BYTE_1", 0xaa},
      {"v_mov_b32_sdwa v1, sext(v2) src0_sel:BYTE_2", 0xffffff99},
      {"v_mov_b32_sdwa v1, v2 src0_sel:BYTE_3", 0x88},
      {"v_mov_b32_sdwa v1, sext(v2) src0_sel:WORD_0", 0xffffaabb},
      {"v_mov_b32_sdwa v1, v2 src0_sel:WORD_1", 0x8899},
      {"v_mov_b32_sdwa v1, v2 dst_sel:BYTE_1 dst_unused:UNUSED_PAD", 0xbb00},
      {"v_mov_b32_sdwa v1, v2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", 0xffffbb00},
      {"v_mov_b32 v1, v3; v_mov_b32_sdwa v1, v2 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE", 0xaabb3344},
      {"v_lshlrev_b32_sdwa v1, v3, v2 src0_sel:BYTE_0 src1_sel:BYTE_3", 0x880},
      {"v_mov_b32 v4, -2.0; v_sub_f32_e64 v1, -|v4|, 1.0", 0xc0400000},
      {"v_add_f32_e64 v1, 1.0, 0.5 clamp", 0x3f800000},
      {"v_add_f32_e64 v1, 1.0, 0.5 mul:4", 0x40c00000},
      {"v_add_f32_e64 v1, 1.0, 1.0 div:2", 0x3f800000},
      {"v_add_f64 v[4:5], neg(1.0), 4.0; v_mov_b32 v1, v5", 0x40080000},
      {"v_add_u32_e64 v1, v2, v2 clamp", 0xffffffff},
      {"v_pk_add_u16 v1, v2, v3", 0x99bbddff},
      {"v_pk_add_u16 v1, v2, v3 op_sel:[1,0] op_sel_hi:[0,0]", 0xddffbbdd},
      {"v_mov_b32 v1, v3; v_mad_u16 v1, v2, 1, 1 op_sel:[1,0,0,1]", 0x889a3344},
  });
}

TEST_CASE("AMD vector corner cases") {
  check_cases({
      {"s_mov_b32 s4, 0x0c0d0904; v_perm_b32 v1, v3, v2, s4", 0x00ffff44},
      {"v_mov_b32 v4, -1; v_mov_b32 v5, -1; v_mad_u64_u32 v[4:5], s[4:5], v2, 2, v[4:5]; v_addc_co_u32 v1, vcc, v5, 0, "
       "s[4:5]",
       2},
      {"v_mad_i64_i32 v[4:5], s[4:5], v2, 2, 0; v_mov_b32 v1, v5", 0xffffffff},
      {"v_mov_b32 v4, 0x7fc00000; v_cmp_nlt_f32 vcc, 1.0, v4; v_cndmask_b32 v1, 5, v3, vcc", 0x11223344},
      {"v_mov_b32 v4, 0x7fc00000; v_cmp_lg_f32 vcc, 1.0, v4; v_cndmask_b32 v1, 5, v3, vcc", 5},
      {"v_mov_b32 v4, 0x10; v_cmp_class_f32 vcc, 0x80000001, v4; v_cndmask_b32 v1, 5, v3, vcc", 0x11223344},
      {"v_mbcnt_lo_u32_b32 v1, exec_lo, 0; v_mbcnt_hi_u32_b32 v1, exec_hi, v1", 37},
      {"s_mov_b32 exec_hi, 0x2a; v_mbcnt_hi_u32_b32 v1, exec_hi, 7", 9},
      {"v_alignbit_b32 v1, v3, v2, 8", 0x448899aa},
      {"v_bfe_i32 v1, v2, 4, 4", 0xfffffffb},
      {"v_med3_i32 v1, v2, 9, v3", 9},
      {"v_mul_hi_i32_i24 v1, 0x800000, v3", 0xffffeee6},
      {"v_ffbh_u32 v1, 0", 0xffffffff},
      {"v_cvt_u32_f32 v1, -4.0", 0},
      {"v_fract_f32 v1, 0xb0000000", 0x3f7fffff},
      {"v_mov_b32 v4, 0x400000; v_mad_f32 v1, v4, 4.0, 0", 0},
      {"v_swap_b32 v1, v2", 0x8899aabb},
      {"v_accvgpr_write_b32 a3, v2; v_accvgpr_read_b32 v1, a3", 0x8899aabb},
      {"s_mov_b32 s4, 1; s_set_gpr_idx_on s4, gpr_idx(SRC0); v_mov_b32 v1, v2; s_set_gpr_idx_off", 0x11223344},
      {"v_readlane_b32 s4, v0, 60; v_writelane_b32 v1, s4, 37", 60},
      {"s_mov_b32 exec_lo, 0; v_readfirstlane_b32 s4, v0; v_mov_b32 v1, s4", 32},
  });
}

TEST_CASE("AMD half precision and mixed precision") {
  // v4 is 2 and 3 as halves, low one first.
  const std::string pair = "v_mov_b32 v4, 0x42004000; ";
  check_cases({
      {pair + "v_pk_mul_f16 v1, v4, v4 neg_hi:[1,0]", 0xc8804400},
      {pair + "v_pk_add_f16 v1, v4, 0.5 op_sel_hi:[1,0] neg_lo:[1,0] clamp", 0x3c000000},
      {pair + "v_sub_f16_sdwa v1, -v4, v4 src0_sel:WORD_1", 0xc500},
      {pair + "v_mov_b32 v1, v3; v_fma_f16 v1, v4, v4, 1.0", 0x11224500},
      {pair + "v_fma_mix_f32 v1, v4, -v4, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]", 0xc0a00000},
      {pair + "v_mov_b32 v1, v3; v_fma_mixhi_f16 v1, v4, 4.0, 1.0 op_sel_hi:[1,0,1]", 0x48803344},
      {pair + "v_dot2_f32_f16 v1, v4, v4, 1.0", 0x41600000},
      {"v_mov_b32 v4, 0x3f801fff; v_cvt_pkrtz_f16_f32 v1, v4, -2.0", 0xc0003c00},
      {"v_mov_b32 v4, 0x80; v_cmp_class_f16 vcc, 1, v4; v_cndmask_b32 v1, 5, v3, vcc", 0x11223344},
      {"v_dot8_i32_i4 v1, v2, v3, 0", static_cast<u32>(-2 * (8 + 7 * 2 + 6 * 3 + 5 * 4))},
  });
}

TEST_CASE("CDNA 2's packed floats") {
  const std::string pair = "v_mov_b32 v4, 2.0; v_mov_b32 v5, 4.0; ";
  const std::string high = "; v_mov_b32 v1, v7";
  check_cases(
      {
          {pair + "v_pk_mul_f32 v[6:7], v[4:5], v[4:5] op_sel_hi:[0,1] neg_hi:[1,0]" + high, 0xc1000000},
          {pair + "v_pk_fma_f32 v[6:7], v[4:5], v[4:5], 1.0 op_sel_hi:[1,1,0]" + high, 0x41880000},
          {pair + "v_pk_add_f32 v[6:7], v[4:5], v[4:5] op_sel:[1,0] neg_lo:[0,1]; v_mov_b32 v1, v6", 0x40000000},
          {pair + "v_pk_mov_b32 v[6:7], v[4:5], v[2:3] op_sel:[1,0]" + high, 0x8899aabb},
          {"v_mov_b32_dpp v1, v0 row_newbcast:9", 41},
      },
      "mi210");
}

TEST_CASE("AMD data-parallel primitives") {
  const std::string move = "v_mov_b32 v1, 99; v_mov_b32_dpp v1, v0 ";
  check_cases({
      {move + "quad_perm:[1,3,0,2]", 39},
      {move + "row_shl:2", 39},
      {move + "row_shr:5", 32},
      {move + "row_shr:6", 99},
      {move + "row_shr:6 bound_ctrl:1", 0},
      {move + "row_ror:6", 47},
      {move + "wave_shr:1", 36},
      {move + "wave_rol:1", 38},
      {move + "row_mirror", 42},
      {move + "row_half_mirror", 34},
      {move + "row_bcast:15", 31},
      {move + "row_bcast:31 row_mask:0xb", 99},
      {move + "row_shr:1 bank_mask:0x2", 36},
      {move + "row_shr:1 bank_mask:0xd bound_ctrl:1", 99},
      {"s_mov_b32 exec_hi, 0x20; " + move + "row_shr:1", 99},
      {"v_mov_b32 v1, v0; v_subrev_u32_dpp v1, v1, v1 row_shr:3", 3},
  });
}

TEST_CASE("AMD's rounding and subnormal modes follow the MODE register") {
  const std::string restore = "; s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 8), 0xf0";
  check_cases({
      {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1; v_mov_b32 v4, 0x30000000; v_add_f32 v1, 1.0, v4" + restore,
       0x3f800001},
      {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 2; v_mov_b32 v4, 0xb0000000; v_add_f32 v1, 1.0, v4" + restore,
       0x3f7fffff},
      {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0; v_mov_b32 v4, 1; v_add_f32 v1, v4, v4" + restore, 0},
      {"v_mov_b32 v4, 1; v_add_f32 v1, v4, v4", 2},
      {"s_getreg_b32 s4, hwreg(HW_REG_MODE, 4, 4); v_mov_b32 v1, s4", 15},
  });
}

TEST_CASE("CDNA 3's 8-bit floats and long integers") {
  check_cases(
      {
          {"v_mov_b32 v4, 0xc4; v_cvt_f32_fp8 v1, v4", 0xbfc00000},
          {"v_mov_b32 v4, 0x4600; v_cvt_f32_bf8_sdwa v1, v4 src0_sel:BYTE_1", 0x40400000},
          {"v_mov_b32 v1, v3; v_mov_b32 v4, 0x43700000; v_cvt_pk_fp8_f32 v1, v4, -0.5 op_sel:[0,0,1]", 0xb87f3344},
          {"v_lshl_add_u64 v[4:5], v[2:3], 2, 0; v_mov_b32 v1, v5", 0x4488cd12},
      },
      "mi300x");
}

TEST_CASE("RDNA 3's permutes, dot products and 16-bit results") {
  const std::string selectors = "s_mov_b32 s4, 0x00900000; ";
  check_cases(
      {
          {selectors + "v_permlane16_b32 v1, v0, s4, s4", 41},
          {selectors + "v_permlanex16_b32 v1, v0, s4, s4", 57},
          {"v_permlane64_b32 v1, v0", 5},
          {"v_mov_b32_dpp v1, v0 dpp8:[7,6,5,4,3,2,1,0]", 34},
          {"v_mov_b32_dpp v1, v0 row_xmask:12", 41},
          {"v_mov_b32_dpp v1, v0 row_share:3", 35},
          {"v_mov_b32 v4, 12; ds_bpermute_b32 v1, v4, v0", 35},
          {"v_mov_b32 v1, v3; v_add_nc_u16 v1, v2, 1", 0x1122aabc},
          {"v_dot4_i32_iu8 v1, v2, 1, 0 neg_lo:[1,0,0]", 0xffffffbb},
          {"v_dot4_i32_iu8 v1, v2, 1, 0", 0xbb},
          // As later compilers write them: v_mov_b16 v1.h, v2.l; v1.l, v2.h; and v_mul_lo_u32 v1, v3, 2 with 0 unused.
          {"v_mov_b32 v1, v3; .long 0x7f023902", 0xaabb3344},
          {"v_mov_b32 v1, v3; .long 0x7e023982", 0x11228899},
          {".long 0xd72c0001, 0x02010503", 0x22446688},
          {"v_maxmin_i32 v1, v2, 3, 9", 3},
          {"s_mov_b32 m0, 1; v_movrels_b32 v1, v2", 0x11223344},
          {"v_lshlrev_b32 v4, 2, v0; ds_store_b32 v4, v0; ds_cmpstore_b32 v4, v3, v0; ds_load_b32 v1, v4", 0x11223344},
      },
      "rx7900xt");
}

TEST_CASE("Both halves of a VOPD pair read before either writes") {
  const Run session = run(amdgcn(R"(v_mov_b32 v2, 5
      v_mov_b32 v3, 7
      v_dual_mov_b32 v2, v3 :: v_dual_lshlrev_b32 v3, 4, v2
      v_mov_b32 v4, 0
      global_store_b64 v4, v[2:3], s[0:1])",
                                 "rx7900xt"),
                          kOneWave, {"rx7900xt"});
  CHECK(view<u32>(session, "out")[0] == 7);
  CHECK(view<u32>(session, "out")[1] == 80);
  CHECK(counter(session, "instructions.fp32") == 2);
}

TEST_CASE("AMD scalar corner cases") {
  const std::string answer = "; v_mov_b32 v1, s4";
  const std::string scc = "; s_cselect_b32 s4, 1, 0" + answer;
  check_cases({
      {"s_add_i32 s4, 0x7fffffff, 1" + scc, 1},
      {"s_add_u32 s4, 0x7fffffff, 1" + scc, 0},
      {"s_sub_u32 s4, 0, 1; s_subb_u32 s4, 5, 1" + answer, 3},
      {"s_movk_i32 s4, 0x8000; s_addk_i32 s4, 0xffff" + answer, 0xffff7fff},
      {"s_mov_b32 s4, -1; s_cmpk_eq_u32 s4, 0xffff" + scc, 0},
      {"s_mov_b32 s4, -1; s_cmpk_eq_i32 s4, 0xffff" + scc, 1},
      {"s_mov_b32 s5, 0xf00; s_bfe_i32 s4, s5, 0x40008" + answer, 0xffffffff},
      {"s_lshl_b64 s[4:5], 1, 40; s_ff1_i32_b64 s4, s[4:5]" + answer, 40},
      {"s_mov_b64 s[6:7], 0; s_and_saveexec_b64 s[4:5], s[6:7]; s_mov_b64 exec, s[4:5]" + scc, 0},
      {"s_mov_b32 s7, 77; s_mov_b32 m0, 2; s_movrels_b32 s4, s5" + answer, 77},
  });
}

TEST_CASE("AMD memory corner cases") {
  const std::string fill = "v_lshlrev_b32 v4, 2, v0; ds_write_b32 v4, v0; v_mov_b32 v5, 0; ";
  check_cases({
      {fill + "ds_read2_b32 v[6:7], v5 offset0:3 offset1:9; v_mad_u32_u24 v1, v6, 16, v7", 0x39},
      {fill + "ds_read2_b64 v[6:9], v5 offset0:1 offset1:5; v_mad_u32_u24 v1, v7, 16, v8", 0x3a},
      {"v_mov_b32 v5, 0; ds_write2st64_b32 v5, v2, v3 offset1:2; ds_read_b32 v1, v5 offset:512", 0x11223344},
      {"v_mov_b32 v5, 0; ds_write_b16_d16_hi v5, v2; ds_read_i8 v1, v5 offset:1", 0xffffff88},
      {fill + "ds_cmpst_b32 v4, v0, v3; ds_read_b32 v1, v4", 0x11223344},
      {fill + "ds_add_rtn_u32 v1, v5, v0", 36 * 37 / 2},
      {"s_mov_b32 m0, 1024; ds_append v4 offset:4; ds_consume v1 offset:4", 64},
      {"v_mov_b32 v4, 252; global_store_dword v4, v3, s[0:1]; s_mov_b32 m0, 2048; global_load_dword v4, s[0:1] lds; "
       "v_mov_b32 v4, 2048 + 4 * 37; ds_read_b32 v1, v4",
       0x11223344},
      {"ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,16)", 53},
      {"ds_swizzle_b32 v1, v0 offset:swizzle(QUAD_PERM,3,2,1,0)", 38},
      {"v_mov_b32 v4, 12; ds_bpermute_b32 v1, v4, v0 offset:8", 5},
      {"v_mov_b32 v4, 252; global_store_dword v4, v2, s[0:1]; v_mov_b32 v4, 300; global_load_sshort v1, v4, s[0:1] "
       "offset:-46",
       0xffff8899},
      {"v_mov_b32 v4, 248; global_atomic_umax v4, v0, s[0:1]; global_atomic_add v1, v4, v1, s[0:1] glc", 63},
  });
}

TEST_CASE("Everything unsupported in AMD code is listed at load") {
  const fs::path kernel = amdgcn("v_cubeid_f32 v1, v0, v0, v0\ns_sendmsg 3\nds_read_b32 v1, v0 gds");
  CHECK_THROWS_WITH(prepare(kernel, kOneWave, {"mi100"}),
                    says("v_cubeid_f32, at kernel.s:5") && says("s_sendmsg") && says("ds_read_b32 with gds"));
}

TEST_CASE("A code object loads as it is, and only on its own target") {
  const fs::path source =
      cuda("__device__ int offset = 7;\n__global__ void test(int* out) { out[threadIdx.x] = offset + threadIdx.x; }");
  const Binary binary =
      build(source, target_named("gfx908"), {.flags = {GENERATE("--no-gpu-bundle-output", "--gpu-bundle-output")}});
  const fs::path object = scratch_file("kernel.hsaco", binary.content);
  CHECK(read<u32>(run(object, kOneWave, {"mi100"}), "out")[63] == 70);
  CHECK_THROWS_WITH(prepare(object, kOneWave, {"a100"}), says("is AMD code, which cannot run on sm_80") ||
                                                             says("has no code that suits sm_80; it has gfx908"));
  CHECK_THROWS_WITH(
      prepare(scratch_file("other.hsaco", build(source, target_named("gfx906"), {}).content), kOneWave, {"mi100"}),
      says("built for gfx906, but this GPU is gfx908"));
  CHECK_THROWS_WITH(prepare(scratch_file("cut.hsaco", binary.content.substr(0, 500)), kOneWave, {"mi100"}),
                    says("not a usable code object") || says("damaged or cut short"));
  // The processor is the first byte of e_flags, and 0x4f is gfx950.
  std::string newer = build(source, target_named("gfx908"), {}).content;
  newer[48] = 0x4f;
  CHECK_THROWS_WITH(prepare(scratch_file("newer.hsaco", newer), kOneWave, {"mi100"}), says("unknown target"));
  // A line table describes a file by its path (1) as a line_strp (0x1f) and its folder (2). No form is 0x76.
  std::string lines = build(source, target_named("gfx908"), {}).content;
  lines.at(lines.find("\x03\x01\x1f\x02") + 2) = 0x76;
  CHECK_THROWS_WITH(prepare(scratch_file("lines.hsaco", lines), kOneWave, {"mi100"}), says("line table is damaged"));
}

}  // namespace heddle::test
