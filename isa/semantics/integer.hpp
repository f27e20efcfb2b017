// What integer instructions do to one lane. Arithmetic wraps unless its name says otherwise.
#pragma once

#include <algorithm>
#include <limits>
#include <type_traits>

#include "isa/support/types.hpp"

namespace heddle {

// A result that comes with a carry, borrow or condition bit.
template <class T>
struct Flagged {
  T value;
  u32 flag;  // Zero or one. With a bool here, GCC vectorises no loop over lanes.
};

// Two 16-bit values in one register.
template <class T>
struct Packed {
  u32 bits;

  T low() const { return std::bit_cast<T>(static_cast<u16>(bits)); }
  T high() const { return std::bit_cast<T>(static_cast<u16>(bits >> 16)); }
  static Packed of(T low, T high) { return {std::bit_cast<u16>(low) | u32{std::bit_cast<u16>(high)} << 16}; }
};

template <class T>
constexpr u32 kBits = 8 * sizeof(T);

// A type of twice the width and the same sign.
template <class T>
using Wide =
    std::conditional_t<std::is_signed_v<T>,
                       std::conditional_t<sizeof(T) == 2, i32, std::conditional_t<sizeof(T) == 4, i64, __int128_t>>,
                       std::conditional_t<sizeof(T) == 2, u32, std::conditional_t<sizeof(T) == 4, u64, __uint128_t>>>;

// The type in which to compute so that overflow wraps. Floats are left alone.
template <class T>
using Wrapping = std::conditional_t<std::is_floating_point_v<T>, T, std::conditional_t<sizeof(T) <= 4, u32, u64>>;

template <class T> T copy(T a) { return a; }
template <class T> T choose(T if_true, T if_false, bool condition) { return condition ? if_true : if_false; }

template <class T> T add(T a, T b) { return static_cast<Wrapping<T>>(a) + static_cast<Wrapping<T>>(b); }
template <class T> T subtract(T a, T b) { return static_cast<Wrapping<T>>(a) - static_cast<Wrapping<T>>(b); }
template <class T> T multiply(T a, T b) { return static_cast<Wrapping<T>>(a) * static_cast<Wrapping<T>>(b); }
template <class T> T multiply_add(T a, T b, T c) { return add(multiply(a, b), c); }
template <class T> T negate(T a) { return -static_cast<Wrapping<T>>(a); }
template <class T> T magnitude(T a) { return a < 0 ? negate(a) : a; }
template <class T> T minimum(T a, T b) { return b < a ? b : a; }
template <class T> T maximum(T a, T b) { return a < b ? b : a; }
template <class T> T add_distance(T a, T b, T c) { return add(subtract(maximum(a, b), minimum(a, b)), c); }

template <class T> Wide<T> multiply_wide(T a, T b) { return static_cast<Wide<T>>(a) * b; }
template <class T> Wide<T> multiply_wide_add(T a, T b, Wide<T> c) { return add(multiply_wide(a, b), c); }
template <class T> T multiply_high(T a, T b) { return static_cast<T>(multiply_wide(a, b) >> kBits<T>); }
template <class T> T multiply_high_add(T a, T b, T c) { return add(multiply_high(a, b), c); }

template <class T> T low_24_bits(T a) { return static_cast<T>(static_cast<u32>(a) << 8) >> 8; }
template <class T> T multiply_24(T a, T b) { return multiply(low_24_bits(a), low_24_bits(b)); }
template <class T> T multiply_24_add(T a, T b, T c) { return add(multiply_24(a, b), c); }
template <class T> T multiply_24_high(T a, T b) { return multiply_high(low_24_bits(a), low_24_bits(b)); }

// Dividing by zero is unspecified on a GPU and traps on a CPU; here it gives all ones.
template <class T>
T quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? negate(a) : a / b;
}
template <class T> T modulo(T a, T b) { return b == 0 ? static_cast<T>(-1) : subtract(a, multiply(quotient(a, b), b)); }

template <class T>
T saturate(i64 a) {
  return static_cast<T>(std::clamp<i64>(a, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}
template <class T> T add_saturating(T a, T b) { return saturate<T>(i64{a} + b); }
template <class T> T subtract_saturating(T a, T b) { return saturate<T>(i64{a} - b); }

// Carry chains, on unsigned types. Found by comparing, a carry becomes the host's flag, which cannot be vectorised.
template <class T>
Flagged<T> add_with_carry(T a, T b, bool carry) {
  const T sum = a + b + T{carry};
  return {sum, static_cast<T>((a & b) | ((a | b) & ~sum)) >> (kBits<T> - 1) != 0};
}
template <class T>
Flagged<T> subtract_with_borrow(T a, T b, bool borrow) {
  const T difference = a - b - T{borrow};
  return {difference, static_cast<T>((~a & b) | ((~a | b) & difference)) >> (kBits<T> - 1) != 0};
}
template <class T> Flagged<T> add_carry_out(T a, T b) { return add_with_carry(a, b, false); }
template <class T> Flagged<T> subtract_borrow_out(T a, T b) { return subtract_with_borrow(a, b, false); }

// The sum of the products of four bytes or two halves, each of type A in `a` and B in `b`.
template <class A, class B>
u32 dot_product(u32 a, u32 b, u32 sum) {
  for (u32 at = 0; at < 32; at += kBits<A>) sum += multiply<u32>(static_cast<A>(a >> at), static_cast<B>(b >> at));
  return sum;
}

}  // namespace heddle
