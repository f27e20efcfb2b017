// What a slot can do, under the names that LLVM prints.
#include "isa/semantics/compare.hpp"
#include "isa/semantics/radeon.hpp"
#include "isa/vliw/decode.hpp"

namespace heddle::vliw {
namespace {

using Table = std::map<std::string, AluRow>;

template <class T> bool differs(T a, T b) { return a != b; }
template <auto kTest, class T> u32 ones_if(T a, T b) { return kTest(a, b) ? ~0U : 0; }
template <auto kTest> f32 one_if(f32 a, f32 b) { return kTest(a, b) ? 1 : 0; }
template <auto kTest, class T> T choose_by(T tested, T a, T b) { return kTest(flush_subnormal(tested), T{0}) ? a : b; }
template <auto kTest> i32 choose_by_integer(i32 tested, i32 a, i32 b) { return kTest(tested, 0) ? a : b; }

u32 carry_of(u32 a, u32 b) { return add_carry_out(a, b).flag; }
u32 borrow_of(u32 a, u32 b) { return subtract_borrow_out(a, b).flag; }
u32 reciprocal_fraction(u32 a) { return quotient(~0U, a); }
u32 half_bits(f32 a) { return f16::of(a).bits; }
f32 half_value(u32 a) { return static_cast<f32>(f16{static_cast<u16>(a)}.value()); }

template <auto kOnFloats, auto kOnIntegers>
void add_tests(Table& table, const std::string& test) {
  table["SET" + test] = {lanewise<one_if<kOnFloats>>, Unit::Fp32};
  table["SET" + test + "_DX10"] = {lanewise<ones_if<kOnFloats, f32>>, Unit::Fp32};
  table["SET" + test + "_INT"] = {lanewise<ones_if<kOnIntegers, i32>>};
  table["PRED_SET" + test] = {lanewise<kOnFloats>, Unit::Fp32};
  table["PRED_SET" + test + "_INT"] = {lanewise<kOnIntegers>};
  if (test == "NE") return;
  table["CND" + test] = {lanewise<choose_by<kOnFloats, f32>>, Unit::Fp32, kOnlyMoves};
  table["CND" + test + "_INT"] = {lanewise<choose_by_integer<kOnIntegers>>};
}

Table make_table() {
  Table table = {
      {"MOV", {lanewise<copy<f32>>, Unit::Int, kOnlyMoves}},
      {"MOVA_INT", {lanewise<copy<u32>>}},
      {"ADD", {lanewise<add<f32>>, Unit::Fp32}},
      {"MUL NON-IEEE", {lanewise<multiply_legacy>, Unit::Fp32}},
      {"MUL_IEEE", {lanewise<multiply<f32>>, Unit::Fp32}},
      {"MULADD", {lanewise<multiply_legacy_then_add>, Unit::Fp32}},
      {"MULADD_IEEE", {lanewise<multiply_then_add>, Unit::Fp32}},
      {"FMA", {lanewise<fused_multiply_add<f32>>, Unit::Fp32}},
      {"MIN", {lanewise<first_if_less>, Unit::Fp32}},
      {"MAX", {lanewise<first_unless_less>, Unit::Fp32}},
      {"MIN_DX10", {lanewise<float_minimum<f32>>, Unit::Fp32}},
      {"MAX_DX10", {lanewise<float_maximum<f32>>, Unit::Fp32}},
      {"FRACT", {lanewise<fraction<f32>>, Unit::Fp32}},
      {"TRUNC", {lanewise<round_toward_zero<f32>>, Unit::Fp32}},
      {"CEIL", {lanewise<round_up_float<f32>>, Unit::Fp32}},
      {"FLOOR", {lanewise<round_down<f32>>, Unit::Fp32}},
      {"RNDNE", {lanewise<round_current<f32>>, Unit::Fp32}},

      {"RECIP_IEEE", {lanewise<reciprocal<f32>>, Unit::Transcendental, kOnlyInT}},
      {"RECIP_CLAMPED", {lanewise<without_infinity<reciprocal<f32>, f32>>, Unit::Transcendental, kOnlyInT}},
      {"RECIPSQRT_IEEE", {lanewise<reciprocal_root<f32>>, Unit::Transcendental, kOnlyInT}},
      {"RECIPSQRT_CLAMPED", {lanewise<without_infinity<reciprocal_root<f32>, f32>>, Unit::Transcendental, kOnlyInT}},
      {"EXP_IEEE", {lanewise<power_of_two>, Unit::Transcendental, kOnlyInT}},
      {"LOG_IEEE", {lanewise<log_base_two>, Unit::Transcendental, kOnlyInT}},
      {"LOG_CLAMPED", {lanewise<without_infinity<log_base_two, f32>>, Unit::Transcendental, kOnlyInT}},
      {"SIN", {lanewise<sine_of_turns>, Unit::Transcendental, kOnlyInT}},
      {"COS", {lanewise<cosine_of_turns>, Unit::Transcendental, kOnlyInT}},
      {"RECIP_UINT", {lanewise<reciprocal_fraction>, Unit::Transcendental, kOnlyInT}},

      {"FLT_TO_INT", {lanewise<truncate_to<i32, f32>>, Unit::Convert}},
      {"FLT_TO_UINT", {lanewise<truncate_to<u32, f32>>, Unit::Convert, kOnlyInT}},
      {"INT_TO_FLT", {lanewise<convert<f32, i32>>, Unit::Convert, kOnlyInT}},
      {"UINT_TO_FLT", {lanewise<convert<f32, u32>>, Unit::Convert, kOnlyInT}},
      {"FLT32_TO_FLT16", {lanewise<half_bits>, Unit::Convert}},
      {"FLT16_TO_FLT32", {lanewise<half_value>, Unit::Convert}},

      {"ADD_INT", {lanewise<add<u32>>}},
      {"SUB_INT", {lanewise<subtract<u32>>}},
      {"ADDC_UINT", {lanewise<carry_of>}},
      {"SUBB_UINT", {lanewise<borrow_of>}},
      {"MIN_INT", {lanewise<minimum<i32>>}},
      {"MAX_INT", {lanewise<maximum<i32>>}},
      {"MIN_UINT", {lanewise<minimum<u32>>}},
      {"MAX_UINT", {lanewise<maximum<u32>>}},
      {"SETGT_UINT", {lanewise<ones_if<greater<u32>, u32>>}},
      {"SETGE_UINT", {lanewise<ones_if<greater_equal<u32>, u32>>}},
      {"MUL_UINT24", {lanewise<multiply_24<u32>>}},
      {"MULHI_UINT24", {lanewise<multiply_24_high<u32>>}},
      {"MULADD_UINT24", {lanewise<multiply_24_add<u32>>}},
      {"MULLO_INT", {lanewise<multiply<u32>>, Unit::IntMultiply, kOnlyInT}},
      {"MULLO_UINT", {lanewise<multiply<u32>>, Unit::IntMultiply, kOnlyInT}},
      {"MULHI_INT", {lanewise<multiply_high<i32>>, Unit::IntMultiply, kOnlyInT}},
      {"MULHI", {lanewise<multiply_high<u32>>, Unit::IntMultiply, kOnlyInT}},

      {"AND_INT", {lanewise<bit_and<u32>>}},
      {"OR_INT", {lanewise<bit_or<u32>>}},
      {"XOR_INT", {lanewise<bit_xor<u32>>}},
      {"NOT_INT", {lanewise<bit_not<u32>>}},
      {"LSHL", {lanewise<shift_left<u32>>}},
      {"LSHR", {lanewise<shift_right<u32>>}},
      {"ASHR", {lanewise<shift_right<i32>>}},
      {"BFE_UINT", {lanewise<extract_bits<u32>>}},
      {"BFE_INT", {lanewise<extract_bits<i32>>}},
      {"BFI_INT", {lanewise<merge_bits<u32>>}},
      {"BFM_INT", {lanewise<ones_at<u32>>}},
      {"BIT_ALIGN_INT", {lanewise<align_bits>}},
      {"BCNT_INT", {lanewise<count_ones<u32>>}},
      {"FFBH_UINT", {lanewise<first_significant_from_top<u32>>}},
      {"FFBL_INT", {lanewise<lowest_one<u32>>}},
  };
  add_tests<equal<f32>, equal<i32>>(table, "E");
  add_tests<differs<f32>, differs<i32>>(table, "NE");
  add_tests<greater<f32>, greater<i32>>(table, "GT");
  add_tests<greater_equal<f32>, greater_equal<i32>>(table, "GE");
  return table;
}

}  // namespace

const AluRow* find_alu_row(const std::string& name) {
  static const Table kTable = make_table();
  const auto found = kTable.find(name);
  return found != kTable.end() ? &found->second : nullptr;
}

}  // namespace heddle::vliw
