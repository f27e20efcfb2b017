// cvt.
#include "isa/ptx/builder.hpp"

namespace heddle::ptx {
namespace {

// Narrow integers are extended on their way from or to a register.
Operand extended(Operand operand, Type type) {
  if (type.bits >= 32) return operand;
  operand.modifiers.select = type.bits == 8 ? Select::Byte0 : Select::Half0;
  operand.modifiers.sign_extend = type.kind == 's';
  return operand;
}

// Calls `visit` with a value of the type in which an integer is held once it is extended.
template <class Visit>
Semantics with_integer(Type type, const Visit& visit) {
  if (type.bits == 64) return type.kind == 's' ? visit(i64{}) : visit(u64{});
  return type.kind == 's' ? visit(i32{}) : visit(u32{});
}

template <class From>
u64 clamp_integer(From a, i64 least, u64 most) {
  return std::clamp<__int128_t>(a, least, most);
}

void convert_integers(Builder& builder, Opcode& opcode, Type to, Type from, const Operand& result,
                      const Operand& source) {
  if (opcode.take("sat")) {
    const u64 most = low_bits(to.kind == 's' ? to.bits - 1 : to.bits);
    builder.emit(with_integer(from, []<class T>(T) { return lanewise<clamp_integer<T>>; }), {result},
                 {source, Operand::immediate(to.kind == 's' ? ~most : 0), Operand::immediate(most)},
                 side_by_side(Unit::Convert));
  } else if (to.bits == 64 && from.kind == 's' && from.bits < 64) {
    builder.emit(lanewise<convert<i64, i32>>, {result}, {source}, side_by_side(Unit::Int), Role::Copy);
  } else {
    if (result.words > to.words()) opcode.refuse();
    Operand narrowed = source;
    narrowed.words = from.words();
    builder.emit_copy(extended(result, to), narrowed).role =
        from.bits < 32 && from.bits < to.bits ? Role::Other : Role::Copy;
  }
}

template <class To, class From>
u32 round_to_byte(From a) {
  return round_to<To>(a);
}

template <class From>
Semantics float_to_integer(Type to, bool toward_zero) {
  const auto pick = [&]<class To>(To) {
    return toward_zero ? lanewise<truncate_to<To, From>> : lanewise<round_to<To, From>>;
  };
  if (to.bits == 8) return to.kind == 's' ? lanewise<round_to_byte<i8, From>> : lanewise<round_to_byte<u8, From>>;
  if (to.bits == 16) return to.kind == 's' ? pick(i16{}) : pick(u16{});
  return with_integer(to, pick);
}

template <class T>
Semantics float_to_whole(Rounding rounding) {
  return std::array{lanewise<round_current<T>>, lanewise<round_toward_zero<T>>, lanewise<round_down<T>>,
                    lanewise<round_up_float<T>>}
      .at(static_cast<size_t>(rounding));
}

Step& convert_floats(Builder& builder, Opcode& opcode, Type to, Type from, Operand result, Operand source) {
  const bool from_double = from.bits == 64;
  const bool to_whole = from.kind == 'f' && (to.kind != 'f' || to.bits == from.bits);
  const std::optional<u32> named =
      to_whole ? opcode.take_any({"rni", "rzi", "rmi", "rpi"}) : opcode.take_any({"rn", "rz", "rm", "rp"});
  auto rounding = static_cast<Rounding>(named.value_or(0));
  const bool flush = opcode.take("ftz");
  source.modifiers.flush = flush && from.name() == "f32";
  result.modifiers.flush = flush && to.name() == "f32";
  result.modifiers.saturate = opcode.take("sat") && to.kind == 'f';

  Semantics semantics;
  Unit unit = Unit::Convert;
  if (from.kind != 'f') {
    semantics = with_integer(
        from, [&]<class T>(T) { return to.bits == 64 ? lanewise<convert<f64, T>> : lanewise<convert<f32, T>>; });
  } else if (to.kind != 'f') {
    if (!named) opcode.refuse();
    const bool toward_zero = rounding == Rounding::TowardZero && to.bits != 8;
    semantics = from_double ? float_to_integer<f64>(to, toward_zero) : float_to_integer<f32>(to, toward_zero);
    result = extended(result, to);
    if (toward_zero) rounding = Rounding::Nearest;
  } else if (to.bits != from.bits) {
    semantics = from_double ? lanewise<convert<f32, f64>> : lanewise<convert<f64, f32>>;
  } else if (named) {
    semantics = from_double ? float_to_whole<f64>(rounding) : float_to_whole<f32>(rounding);
    rounding = Rounding::Nearest;
  } else {
    semantics = from_double ? lanewise<copy<f64>> : lanewise<copy<f32>>;
    unit = from_double ? Unit::Fp64 : Unit::Fp32;
  }
  Step& step = builder.emit(semantics, {result}, {source}, side_by_side(unit));
  step.instruction.rounding = rounding;
  return step;
}

template <class T>
Packed<T> join_converted(f32 high, f32 low) {
  return Packed<T>::of(T::of(low), T::of(high));
}

template <class T>
Semantics narrowing(bool to_pair, bool from_double) {
  if (to_pair) return lanewise<join_converted<T>>;
  return from_double ? lanewise<in_doubles<copy<f64>, T, f64>> : lanewise<in_doubles<copy<f64>, T, f32>>;
}

f32 limit_size(f32 a, f32 largest) { return std::fabs(a) > largest ? std::copysign(largest, a) : a; }

void keep_finite(Builder& builder, Type to, std::vector<Operand>& sources) {
  const u32 largest = to.kind == 'f' ? std::bit_cast<u32>(65504.0F) : (to.kind == 'h' ? 0x7f7f0000 : 0x7f7fe000);
  for (Operand& source : sources) {
    const Operand limited = builder.temporary(kWord);
    builder.emit(lanewise<limit_size>, {limited}, {source, Operand::immediate(largest)}, {}, Role::Copy);
    source = limited;
  }
}

// Two saturated fields, below what is left of `rest`. The width is negative if they are signed.
u32 pack_fields(i32 high, i32 low, u32 rest, i32 width) {
  const u32 bits = magnitude(width);
  const auto most = static_cast<i32>(low_bits(width < 0 ? bits - 1 : bits));
  const auto field = [&](i32 value) { return std::clamp(value, width < 0 ? ~most : 0, most) & low_bits(bits); };
  return (u64{rest} << bits | field(high)) << bits | field(low);
}

void decode_pack(Builder& builder, Opcode& opcode) {
  constexpr std::array kWidths = {16, -16, 8, -8, 4, -4, 2, -2};
  const std::optional<u32> type = opcode.take_any({"u16", "s16", "u8", "s8", "u4", "s4", "u2", "s2"});
  if (!type || !opcode.take("sat") || !opcode.take("s32")) opcode.refuse();
  const std::vector<Term>& terms = builder.terms(opcode.take("b32") ? 4 : 3);
  builder.emit(lanewise<pack_fields>, {builder.result(terms[0], kWord)},
               {builder.source(terms[1], kWord), builder.source(terms[2], kWord),
                terms.size() == 4 ? builder.source(terms[3], kWord) : Operand{}, Operand::immediate(kWidths.at(*type))},
               side_by_side(Unit::Int));
}

// Whatever is not a float or a double becomes one first, for nothing.
void convert_to_short(Builder& builder, Opcode& opcode, Type to, Type from, Operand result,
                      std::vector<Operand> sources) {
  const std::optional<u32> rounding = opcode.take_any({"rn", "rz", "rm", "rp"});
  result.modifiers.saturate = opcode.take("sat");
  result.modifiers.rectify = opcode.take("relu");
  if (from.kind != 'f' || !rounding) {
    const Type exact = from.kind == 'f' ? from : Type{'f', 64};
    const Operand between = builder.temporary(exact);
    convert_floats(builder, opcode, exact, from, between, sources[0]).role = Role::Copy;
    sources[0] = between;
    from = exact;
  }
  const bool flush = opcode.take("ftz");
  for (Operand& source : sources) source.modifiers.flush = flush;
  const Semantics semantics =
      to.kind == 'h' ? narrowing<bf16>(to.is_pair, from.bits == 64) : narrowing<f16>(to.is_pair, from.bits == 64);
  builder.emit(semantics, {result}, sources, side_by_side(Unit::Convert)).instruction.rounding =
      static_cast<Rounding>(rounding.value_or(0));
}

// To ten bits of mantissa, with ties away from zero.
u32 round_to_tf32(f32 a) { return std::isnan(a) ? 0x7fffe000 : (std::bit_cast<u32>(a) + 0x1000) & ~0x1fffU; }

void decode_cvt(Builder& builder, Opcode& opcode) {
  if (opcode.take("pack")) {
    decode_pack(builder, opcode);
    return;
  }
  const Type to = opcode.take_type();
  Type from = opcode.take_type();
  if (to.kind == 'p' || from.kind == 'p' || from.is_pair || builder.terms().size() > (to.is_pair ? 3 : 2))
    opcode.refuse();
  const std::vector<Term>& terms = builder.terms(to.is_pair ? 3 : 2);
  const Operand result = builder.result(terms[0], to);
  std::vector sources = {extended(builder.source(terms[1], from), from)};
  if (to.is_pair) sources.push_back(builder.source(terms[2], from));
  if (from.is_short_float()) {
    const Operand widened = builder.temporary(kWord);
    builder.emit(
        from.kind == 'h' ? lanewise<in_doubles<copy<f64>, f32, bf16>> : lanewise<in_doubles<copy<f64>, f32, f16>>,
        {widened}, sources, {}, Role::Copy);
    sources[0] = widened;
    from = {'f', 32};
  }
  if (from.name() == "f32" && opcode.take("satfinite")) keep_finite(builder, to, sources);
  if (to.kind == 't') {
    if (!opcode.take("rna")) opcode.refuse();
    builder.emit(lanewise<round_to_tf32>, {result}, sources, side_by_side(Unit::Int, 2));
  } else if (to.is_short_float()) {
    convert_to_short(builder, opcode, to, from, result, sources);
  } else if (to.kind == 'f' || from.kind == 'f') {
    convert_floats(builder, opcode, to, from, result, sources[0]);
  } else {
    convert_integers(builder, opcode, to, from, result, sources[0]);
  }
}

}  // namespace

bool decode_conversion(Builder& builder, Opcode& opcode) { return dispatch({{"cvt", decode_cvt}}, builder, opcode); }

}  // namespace heddle::ptx
