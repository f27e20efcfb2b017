// PTX's integer arithmetic. The lengths of the longer sequences are assumed.
#include "isa/ptx/arithmetic.hpp"

namespace heddle::ptx {
namespace {

template <class T>
Flagged<T> multiply_low_carry(T a, T b, T c, bool carry) {
  return add_with_carry(multiply(a, b), c, carry);
}

template <class T, class U = std::make_unsigned_t<T>>
Flagged<U> multiply_high_carry(T a, T b, U c, bool carry) {
  return add_with_carry<U>(multiply_high(a, b), c, carry);
}

// Bits 16 to 47 of the product.
template <class T>
T multiply_24_middle(T a, T b) {
  return static_cast<T>(multiply_wide(low_24_bits(a), low_24_bits(b)) >> 16);
}

template <class T>
T multiply_24_middle_add(T a, T b, T c) {
  return add(multiply_24_middle(a, b), c);
}

template <auto kProduct>
i32 add_product_saturating(i32 a, i32 b, i32 c) {
  return add_saturating(kProduct(a, b), c);
}

template <class A, class B>
void add_dot_products(ArithmeticTable& table, const std::string& types) {
  const Cost product = side_by_side(Unit::IntMultiply);
  add_rows(
      table, types,
      {{"dp4a", {lanewise<dot_product<A, B>>, product}},
       {"dp2a.lo", {lanewise<dot_halves_and_bytes<std::conditional_t<std::is_signed_v<A>, i16, u16>, B, 0>>, product}},
       {"dp2a.hi",
        {lanewise<dot_halves_and_bytes<std::conditional_t<std::is_signed_v<A>, i16, u16>, B, 16>>, product}}});
}

template <class T>
void add_pair_rows(ArithmeticTable& table, const std::string& type) {
  const Cost simple = side_by_side(Unit::Int);
  add_rows(table, type,
           {{"add", {lanewise<on_halves<add<u16>, u16, u16>>, simple}},
            {"min", {lanewise<on_halves<minimum<T>, T, T>>, simple}},
            {"max", {lanewise<on_halves<maximum<T>, T, T>>, simple}}});
}

template <class T>
void add_rows_of(ArithmeticTable& table) {
  // Where the sign makes no difference, both types share one handler.
  using U = std::make_unsigned_t<T>;
  constexpr bool kLong = sizeof(T) == 8;
  const Cost simple = side_by_side(Unit::Int, kLong ? 2 : 1);
  const Cost compare_and_pick = side_by_side(Unit::Int, kLong ? 4 : 1);
  const Cost low_product = side_by_side(Unit::IntMultiply, kLong ? 3 : 1);
  const Cost high_product = side_by_side(Unit::IntMultiply, kLong ? 6 : 1);
  // There is no divider: a reciprocal is taken in floating point, refined, and corrected.
  const Cost division = chain({{Unit::Convert, 1},
                               {Unit::Transcendental, 1},
                               {Unit::Convert, 1},
                               {Unit::IntMultiply, kLong ? 24 : 5},
                               {Unit::Int, kLong ? 36 : 8}});
  add_rows(table, suffix<T>(),
           {
               {"add", {lanewise<add<U>>, simple, Role::Add}},
               {"sub", {lanewise<subtract<U>>, simple, Role::Add}},
               {"mul.lo", {lanewise<multiply<U>>, low_product, Role::Multiply}},
               {"mad.lo", {lanewise<multiply_add<U>>, low_product, Role::MultiplyAdd}},
               {"mul.hi", {lanewise<multiply_high<T>>, high_product}},
               {"mad.hi", {lanewise<multiply_high_add<T>>, high_product}},
               {"div", {lanewise<quotient<T>>, division}},
               {"rem", {lanewise<modulo<T>>, division}},
               {"min", {lanewise<minimum<T>>, compare_and_pick}},
               {"max", {lanewise<maximum<T>>, compare_and_pick}},
               {"sad", {lanewise<add_distance<T>>, compare_and_pick}},
           });
  if constexpr (std::is_signed_v<T>) {
    add_rows(table, suffix<T>(),
             {
                 {"abs", {lanewise<magnitude<T>>, compare_and_pick}},
                 {"neg", {lanewise<negate<U>>, simple}},
             });
  }
  if constexpr (!kLong) {
    add_rows(table, suffix<T>(),
             {
                 {"mul.wide", {lanewise<multiply_wide<T>>, low_product, Role::Multiply}},
                 {"mad.wide", {lanewise<multiply_wide_add<T>>, low_product, Role::MultiplyAdd}},
             });
  }
  if constexpr (sizeof(T) >= 4) {
    add_rows(table, suffix<T>(),
             {
                 {"addc", {lanewise<add_with_carry<U>>, simple}},
                 {"subc", {lanewise<subtract_with_borrow<U>>, simple}},
                 {"madc.lo", {lanewise<multiply_low_carry<U>>, low_product}},
                 {"madc.hi", {lanewise<multiply_high_carry<T>>, high_product}},
             });
  }
  if constexpr (sizeof(T) == 4) {
    add_rows(table, suffix<T>(),
             {
                 {"mul24.lo", {lanewise<multiply_24<T>>, low_product}},
                 {"mad24.lo", {lanewise<multiply_24_add<T>>, low_product}},
                 {"mul24.hi", {lanewise<multiply_24_middle<T>>, low_product}},
                 {"mad24.hi", {lanewise<multiply_24_middle_add<T>>, low_product}},
             });
  }
}

}  // namespace

void add_integer_rows(ArithmeticTable& table) {
  add_rows_of<u16>(table);
  add_rows_of<i16>(table);
  add_rows_of<u32>(table);
  add_rows_of<i32>(table);
  add_rows_of<u64>(table);
  add_rows_of<i64>(table);
  add_dot_products<u8, u8>(table, "u32.u32");
  add_dot_products<u8, i8>(table, "u32.s32");
  add_dot_products<i8, u8>(table, "s32.u32");
  add_dot_products<i8, i8>(table, "s32.s32");
  add_pair_rows<u16>(table, "u16x2");
  add_pair_rows<i16>(table, "s16x2");
  table.insert({
      {"min.relu.s32", {lanewise<rectified<minimum<i32>, i32>>, side_by_side(Unit::Int)}},
      {"max.relu.s32", {lanewise<rectified<maximum<i32>, i32>>, side_by_side(Unit::Int)}},
      {"min.relu.s16x2", {lanewise<on_halves<rectified<minimum<i16>, i16>, i16, i16>>, side_by_side(Unit::Int)}},
      {"max.relu.s16x2", {lanewise<on_halves<rectified<maximum<i16>, i16>, i16, i16>>, side_by_side(Unit::Int)}},
      {"mad.hi.sat.s32",
       {lanewise<add_product_saturating<multiply_high<i32>>>, chain({{Unit::IntMultiply, 1}, {Unit::Int, 3}})}},
      {"mad24.hi.sat.s32",
       {lanewise<add_product_saturating<multiply_24_middle<i32>>>, chain({{Unit::IntMultiply, 1}, {Unit::Int, 3}})}},
      {"add.sat.s32", {lanewise<add_saturating<i32>>, chain({{Unit::Int, 3}})}},
      {"sub.sat.s32", {lanewise<subtract_saturating<i32>>, chain({{Unit::Int, 3}})}},
  });
}

}  // namespace heddle::ptx
