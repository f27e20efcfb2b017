// setp, set, testp and slct, and the lop3 that tests its result.
#include "isa/ptx/builder.hpp"
#include "isa/semantics/compare.hpp"
#include "isa/semantics/floating.hpp"
#include "isa/semantics/nvidia.hpp"

namespace heddle::ptx {
namespace {

// Each relation is one of these tests, perhaps with its sides swapped or its answer inverted.
enum Test : u8 { kLess, kLessEqual, kEqual, kLessOrGreater, kOrdered };

struct Relation {
  std::string_view name;
  Test test;
  bool swapped = false;
  bool inverted = false;
};

constexpr auto kRelations = std::to_array<Relation>({
    {"eq", kEqual},
    {"ne", kLessOrGreater},
    {"lt", kLess},
    {"le", kLessEqual},
    {"gt", kLess, true},
    {"ge", kLessEqual, true},
    {"lo", kLess},
    {"ls", kLessEqual},
    {"hi", kLess, true},
    {"hs", kLessEqual, true},
    {"equ", kLessOrGreater, false, true},
    {"neu", kEqual, false, true},
    {"ltu", kLessEqual, true, true},
    {"leu", kLess, true, true},
    {"gtu", kLessEqual, false, true},
    {"geu", kLess, false, true},
    {"num", kOrdered},
    {"nan", kOrdered, false, true},
});

template <class T>
std::vector<Semantics> tests_of() {
  std::vector tests = {lanewise<less<T>>, lanewise<less_equal<T>>, lanewise<equal<T>>, lanewise<less_or_greater<T>>};
  if constexpr (std::is_floating_point_v<T>) tests.push_back(lanewise<ordered<T>>);
  return tests;
}

template <class T>
std::vector<Semantics> short_tests_of() {
  return {lanewise<in_doubles<less<f64>, bool, T, T>>, lanewise<in_doubles<less_equal<f64>, bool, T, T>>,
          lanewise<in_doubles<equal<f64>, bool, T, T>>, lanewise<in_doubles<less_or_greater<f64>, bool, T, T>>,
          lanewise<in_doubles<ordered<f64>, bool, T, T>>};
}

Cost cost_of(Type type) {
  if (type.is_short_float()) return side_by_side(Unit::Fp16);
  return type.name() == "f64" ? side_by_side(Unit::Fp64) : side_by_side(Unit::Int, type.words());
}

void emit_comparison(Builder& builder, Opcode& opcode, Type type, Operand result, Select half = Select::Whole) {
  static const std::map<std::string, std::vector<Semantics>> kTests = {
      {"u16", tests_of<u16>()},         {"u32", tests_of<u32>()},         {"u64", tests_of<u64>()},
      {"b16", tests_of<u16>()},         {"b32", tests_of<u32>()},         {"b64", tests_of<u64>()},
      {"s16", tests_of<i16>()},         {"s32", tests_of<i32>()},         {"s64", tests_of<i64>()},
      {"f32", tests_of<f32>()},         {"f64", tests_of<f64>()},         {"f16", short_tests_of<f16>()},
      {"f16x2", short_tests_of<f16>()}, {"bf16", short_tests_of<bf16>()}, {"bf16x2", short_tests_of<bf16>()}};
  const auto* relation = std::ranges::find_if(kRelations, [&](const Relation& one) { return opcode.take(one.name); });
  const auto tests = kTests.find(type.name());
  if (relation == kRelations.end() || tests == kTests.end() || relation->test >= tests->second.size()) opcode.refuse();

  std::vector sources = {builder.source(builder.terms()[1], type), builder.source(builder.terms()[2], type)};
  sources[0].modifiers.flush = sources[1].modifiers.flush = type.kind == 'f' && opcode.take("ftz");
  sources[0].modifiers.select = sources[1].modifiers.select = half;
  if (relation->swapped) std::swap(sources[0], sources[1]);
  result.modifiers.negate = relation->inverted;
  builder.emit(tests->second[relation->test], {result}, sources, cost_of(type), Role::Compare);
}

// `opposite`, if it is a register, gets what `result` would with the comparison inverted; or for pairs, that of the
// high halves.
void emit_predicates(Builder& builder, Opcode& opcode, Type type, const Operand& result, const Operand& opposite) {
  constexpr std::array kCombiners = {maskwise<bit_and<Mask>>, maskwise<bit_or<Mask>>, maskwise<bit_xor<Mask>>};
  const std::optional<u32> combiner = opcode.take_any({"and", "or", "xor"});
  const std::vector<Term>& terms = builder.terms(combiner ? 4 : 3);
  if (!combiner && !opposite.is_register()) {
    emit_comparison(builder, opcode, type, result, type.is_pair ? Select::Half0 : Select::Whole);
    return;
  }
  const Operand truth = builder.temporary(kPredicate);
  const Operand other = builder.temporary(kPredicate);
  Operand second = type.is_pair ? builder.temporary(kPredicate) : truth;
  if (Opcode again = opcode; type.is_pair) emit_comparison(builder, again, type, second, Select::Half1);
  second.modifiers.negate = !type.is_pair;
  emit_comparison(builder, opcode, type, truth, type.is_pair ? Select::Half0 : Select::Whole);
  builder.emit(maskwise<copy<Mask>>, {other}, {builder.source(combiner ? terms[3] : Term{.value = 1}, kPredicate)}, {},
               Role::Copy);
  builder.emit(kCombiners.at(combiner.value_or(0)), {result}, {truth, other}, {}, Role::Copy);
  if (opposite.is_register())
    builder.emit(kCombiners.at(combiner.value_or(0)), {opposite}, {second, other}, {}, Role::Copy);
}

void decode_setp(Builder& builder, Opcode& opcode) {
  const Term& first = builder.terms().empty() ? builder.terms(3)[0] : builder.terms()[0];
  const bool pair = first.kind == Term::Kind::Pair;
  emit_predicates(builder, opcode, opcode.take_type(), builder.result(pair ? first.parts[0] : first, kPredicate),
                  pair ? builder.result(first.parts[1], kPredicate) : Operand{});
}

// True is 1.0 in a float, and all ones in an integer.
void decode_set(Builder& builder, Opcode& opcode) {
  const Type result_type = opcode.take_type();
  const Type type = opcode.take_type();
  if (result_type.bits > 32) opcode.refuse();
  u32 yes = result_type.kind == 'f' ? std::bit_cast<u32>(1.0F) : ~0U;
  if (result_type.is_short_float()) yes = 0x10001U * (result_type.kind == 'h' ? bf16::of(1).bits : f16::of(1).bits);
  const Operand low = builder.temporary(kPredicate);
  const Operand high = type.is_pair ? builder.temporary(kPredicate) : Operand{};
  emit_predicates(builder, opcode, type, low, high);
  builder.emit(lanewise<mark_halves>, {builder.result(builder.terms()[0], kWord)},
               {Operand::immediate(yes), low, type.is_pair ? high : low}, side_by_side(Unit::Int));
}

void decode_testp(Builder& builder, Opcode& opcode) {
  // In the encoding of in_classes. PTX counts zero as normal.
  constexpr std::array kClasses = {0x1f8U, 0x204U, 0x3fcU, 0x003U, 0x168U, 0x090U};
  const std::optional<u32> test =
      opcode.take_any({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const Type type = opcode.take_type();
  if (!test || type.kind != 'f' || type.bits < 32) opcode.refuse();
  const std::vector<Term>& terms = builder.terms(2);
  builder.emit(type.bits == 64 ? lanewise<in_classes<f64>> : lanewise<in_classes<f32>>,
               {builder.result(terms[0], kPredicate)},
               {builder.source(terms[1], type), Operand::immediate(kClasses.at(*test))}, cost_of(type), Role::Compare);
}

void decode_slct(Builder& builder, Opcode& opcode) {
  const Type type = opcode.take_type();
  const Type tested = opcode.take_type();
  const std::vector<Term>& terms = builder.terms(4);
  const Operand first = builder.temporary(kPredicate);
  Operand value = builder.source(terms[3], tested);
  value.modifiers.flush = opcode.take("ftz");
  builder.emit(tested.kind == 'f' ? lanewise<less_equal<f32>> : lanewise<less_equal<i32>>, {first}, {Operand{}, value},
               side_by_side(Unit::Int));
  builder.emit(type.bits == 64 ? lanewise<choose<u64>> : lanewise<choose<u32>>, {builder.result(terms[0], type)},
               {builder.source(terms[1], type), builder.source(terms[2], type), first},
               side_by_side(Unit::Int, type.words()));
}

template <bool kAnd>
bool test_word(u32 word, bool other) {
  return kAnd ? word != 0 && other : word != 0 || other;
}

bool decode_tested_logic(Builder& builder, Opcode& opcode) {
  const std::optional<u32> both = opcode.base() == "lop3" ? opcode.take_any({"or", "and"}) : std::nullopt;
  if (!both || !opcode.take("b32")) return false;
  const std::vector<Term>& terms = builder.terms(6);
  if (terms[0].kind != Term::Kind::Pair) builder.fail("expected two results, as in d|p");
  const Operand word = builder.temporary(kWord);
  std::vector<Operand> sources;
  for (const Term& term : std::span(terms).subspan(1, 4)) sources.push_back(builder.source(term, kWord));
  builder.emit(lanewise<lookup_logic>, {word}, sources, side_by_side(Unit::Int));
  builder.emit(*both == 1 ? lanewise<test_word<true>> : lanewise<test_word<false>>,
               {builder.result(terms[0].parts[1], kPredicate)}, {word, builder.source(terms[5], kPredicate)}, {},
               Role::Copy);
  builder.emit_copy(builder.result(terms[0].parts[0], kWord), word);
  return true;
}

}  // namespace

bool decode_comparison(Builder& builder, Opcode& opcode) {
  return decode_tested_logic(builder, opcode) ||
         dispatch({{"slct", decode_slct}, {"setp", decode_setp}, {"set", decode_set}, {"testp", decode_testp}}, builder,
                  opcode);
}

}  // namespace heddle::ptx
