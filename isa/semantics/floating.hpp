// What floating-point instructions do to one lane. They round as the host does, which the executor sets for
// the instruction. Those that hardware approximates are computed to full precision.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include "isa/semantics/integer.hpp"

namespace heddle {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 2, u16, std::conditional_t<sizeof(T) == 4, u32, u64>>;

// Two floats in neighbouring registers.
struct FloatPair {
  f32 low;
  f32 high;
};

template <auto kFunction, class... Pairs>
FloatPair on_floats(Pairs... sources) {
  return {kFunction(sources.low...), kFunction(sources.high...)};
}

template <class T> T fused_multiply_add(T a, T b, T c) { return std::fma(a, b, c); }
template <class T> T divide(T a, T b) { return a / b; }
template <class T> T reciprocal(T a) { return 1 / a; }
template <class T> T square_root(T a) { return std::sqrt(a); }
template <class T> T reciprocal_root(T a) { return static_cast<T>(1 / std::sqrt(f64{a})); }
template <class T> T absolute(T a) { return std::fabs(a); }
template <class T> T with_sign_of(T sign, T a) { return std::copysign(a, sign); }

inline f32 power_of_two(f32 a) { return std::exp2(a); }
inline f32 log_base_two(f32 a) { return std::log2(a); }
inline f32 hyperbolic_tangent(f32 a) { return std::tanh(a); }

// These take their angle in turns.
inline f32 sine_of_turns(f32 a) {
  return static_cast<f32>(std::sin(2 * std::numbers::pi * std::remainder(f64{a}, 1.0)));
}
inline f32 cosine_of_turns(f32 a) {
  return static_cast<f32>(std::cos(2 * std::numbers::pi * std::remainder(f64{a}, 1.0)));
}

// A NaN loses to a number, and -0 is less than +0.
template <class T>
T float_minimum(T a, T b) {
  const T tie = std::bit_cast<T>(std::bit_cast<BitsOf<T>>(a) | std::bit_cast<BitsOf<T>>(b));
  const T least = ((b < a) | std::isnan(a)) ? b : a;
  return a == b ? tie : least;
}
template <class T> T float_maximum(T a, T b) { return -float_minimum(-a, -b); }

template <auto kFunction, class T>
T keeping_nan(T a, T b) {
  return std::isunordered(a, b) ? std::numeric_limits<T>::quiet_NaN() : kFunction(a, b);
}

// The function of the sizes, with the sign that a product would have.
template <auto kFunction, class T>
T of_sizes(T a, T b) {
  const T size = kFunction(std::fabs(a), std::fabs(b));
  return std::signbit(a) != std::signbit(b) ? -size : size;
}

template <class T> T scale_by_power(T a, i32 power) { return std::ldexp(a, power); }
template <class T> T round_current(T a) { return std::nearbyint(a); }
template <class T> T round_toward_zero(T a) { return std::trunc(a); }
template <class T> T round_down(T a) { return std::floor(a); }
template <class T> T round_up_float(T a) { return std::ceil(a); }

template <class T>
T flush_subnormal(T a) {
  return std::fabs(a) < std::numeric_limits<T>::min() ? std::copysign(T{0}, a) : a;
}
// NaN becomes zero.
template <class T> T clamp_to_unit(T a) { return a > 0 ? minimum(a, T{1}) : T{0}; }

template <class To, class From> To convert(From a) { return static_cast<To>(a); }

// Rounds toward zero and saturates. NaN becomes zero.
template <class To, class From>
To truncate_to(From a) {
  using Limits = std::numeric_limits<To>;
  if (std::isnan(a)) return 0;
  if (a <= static_cast<From>(Limits::min())) return Limits::min();
  return a >= std::ldexp(From{1}, Limits::digits) ? Limits::max() : static_cast<To>(a);
}
template <class To, class From> To round_to(From a) { return truncate_to<To>(std::nearbyint(a)); }

// Whether `a` is in one of these classes, from bit 0: signalling NaN, quiet NaN, -infinity, -normal,
// -subnormal, -0, +0, +subnormal, +normal, +infinity.
template <class T>
bool in_classes(T a, u32 classes) {
  using Limits = std::numeric_limits<T>;
  const T size = std::fabs(a);
  const u32 step = u32{size > 0} + u32{size >= Limits::min()} + u32{size > Limits::max()};
  const u32 quiet = std::bit_cast<BitsOf<T>>(a) >> (Limits::digits - 2) & 1;
  const u32 number_class = std::signbit(a) ? 5 - step : 6 + step;
  return (classes >> (std::isnan(a) ? quiet : number_class) & 1) != 0;
}

}  // namespace heddle
