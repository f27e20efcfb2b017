// Lane functions that PTX and NVIDIA's machine code have in common, and no other vendor has.
#pragma once

#include <array>

#include "isa/semantics/bits.hpp"
#include "isa/semantics/byte_float.hpp"
#include "isa/semantics/short_float.hpp"

namespace heddle {

// Each nibble of the selector picks one of eight bytes, or copies of that byte's sign.
inline u32 permute_bytes(u32 low, u32 high, u32 selector) {
  u32 result = 0;
  for (u32 place = 0; place < 4; ++place) {
    const u32 nibble = selector >> 4 * place;
    const u32 byte = concatenate(low, high) >> 8 * (nibble & 7) & 0xff;
    result |= ((nibble & 8) != 0 ? (byte >> 7) * 0xff : byte) << 8 * place;
  }
  return result;
}

// The other modes choose one of four selectors: F4E, B4E, RC8, ECL, ECR and RC16.
template <u32 kMode>
u32 permute_by_mode(u32 low, u32 high, u32 choice) {
  constexpr std::array<u64, 6> kSelectors = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670, 0x3333'2222'1111'0000,
                                             0x3333'3222'3211'3210, 0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
  return permute_bytes(low, high, kSelectors[kMode] >> 16 * (choice & 3));
}

// With `kWrap` counts are taken modulo 32, and otherwise limited to it.
template <bool kWrap> u32 limit_count(u32 count) { return kWrap ? count % 32 : minimum(count, 32U); }
template <bool kWrap> u32 field_mask(u32 position, u32 length) {
  return low_bits(limit_count<kWrap>(length)) << limit_count<kWrap>(position);
}
template <bool kWrap, class T> T extend_from(T a, u32 length) {
  return extract_field(a, 0, limit_count<kWrap>(length));
}

// Two halves of `a` with two bytes of `b`, from bit `kFirst`.
template <class A, class B, u32 kFirst>
u32 dot_halves_and_bytes(u32 a, u32 b, u32 sum) {
  for (u32 at = 0; at < 2; ++at)
    sum += multiply<u32>(static_cast<A>(a >> 16 * at), static_cast<B>(b >> (kFirst + 8 * at)));
  return sum;
}

// Two saturated fields, below what is left of `rest`. The width is negative if they are signed.
inline u32 pack_fields(i32 high, i32 low, u32 rest, i32 width) {
  const u32 bits = magnitude(width);
  const auto most = static_cast<i32>(low_bits(width < 0 ? bits - 1 : bits));
  const auto field = [&](i32 value) { return std::clamp(value, width < 0 ? ~most : 0, most) & low_bits(bits); };
  return (u64{rest} << bits | field(high)) << bits | field(low);
}

template <class T>
Packed<T> join_converted(f32 high, f32 low) {
  return Packed<T>::of(T::of(low), T::of(high));
}

// The largest f16, bf16 and tf32, as the bits of floats.
constexpr std::array<u32, 3> kLargestNarrow = {0x477fe000, 0x7f7f0000, 0x7f7fe000};
inline f32 limit_size(f32 a, f32 largest) { return std::fabs(a) > largest ? std::copysign(largest, a) : a; }

// To ten bits of mantissa: with ties away from zero, or else in this way.
inline u32 round_to_tf32(f32 a) { return (std::bit_cast<u32>(a) + (std::isfinite(a) ? 0x1000 : 0)) & ~0x1fffU; }
inline u32 narrow_to_tf32(f32 a, bool truncates) {
  const u32 bits = std::bit_cast<u32>(a);
  return std::isnan(a) ? 0x7fffe000 : (bits + (truncates ? 0 : 0xfff + (bits >> 13 & 1))) & ~0x1fffU;
}

// From a double, or to 64 bits, NaN becomes the top bit alone. Narrow results are extended.
template <class To, class From, bool kTruncates>
std::conditional_t<sizeof(To) == 8, u64, u32> to_integer(From a) {
  if ((sizeof(To) == 8 || sizeof(From) == 8) && std::isnan(a)) return static_cast<To>(bit(kBits<To> - 1));
  return kTruncates ? truncate_to<To>(a) : round_to<To>(a);
}

inline u32 mark_halves(u32 yes, bool low, bool high) { return yes & ((low ? 0xffffU : 0) | (high ? 0xffff0000 : 0)); }

// A word at `position` in a copy that reads only `size` bytes.
inline u32 zero_past(u32 word, u32 size, u32 position) { return word & low_bits(8 * (size - minimum(size, position))); }

// Hopper's pairs of 8-bit floats.
template <class Byte>
u32 pack_bytes(f32 high, f32 low, bool rectifies) {
  const auto bits = [&](f32 a) { return Byte::saturated(rectifies && a <= 0 ? 0 : a); };
  return bits(high) << 8 | bits(low);
}
template <class Byte>
Packed<f16> unpack_bytes(u32 pair) {
  return Packed<f16>::of(f16::of(Byte::value_of(pair)), f16::of(Byte::value_of(pair >> 8)));
}

// Of two 16-bit integers, or of one of 32 bits: what is negative becomes zero.
template <auto kFunction, class T> T rectified(T a, T b) { return maximum<T>(kFunction(a, b), 0); }

}  // namespace heddle
