// Floats of 8 bits.
#pragma once

#include "isa/semantics/floating.hpp"

namespace heddle {

// As CDNA 3 has them: no infinity, one zero, and NaN in the place of -0.
template <i32 kMantissaBits>
struct ByteFloat {
  static constexpr i32 kBias = 1 << (6 - kMantissaBits);
  static constexpr u8 kNaN = 0x80;

  static f64 value_of(u8 bits) {
    const i32 size = bits & 0x7f;
    const i32 exponent = maximum(size >> kMantissaBits, 1);
    const f64 value = std::ldexp(size - ((exponent - 1) << kMantissaBits), exponent - kBias - kMantissaBits);
    if (bits == kNaN) return std::numeric_limits<f64>::quiet_NaN();
    return size == bits ? value : -value;
  }

  // What is too large becomes NaN. `round` takes a size to a whole number of its last place.
  template <class Round>
  static u8 bits_of(f64 value, const Round& round) {
    if (!std::isfinite(value)) return kNaN;
    const i32 exponent = maximum(value != 0 ? std::ilogb(value) : -kBias, 1 - kBias);
    const f64 size =
        round(std::ldexp(std::fabs(value), kMantissaBits - exponent)) + ((exponent + kBias - 1) << kMantissaBits);
    if (size > 0x7f) return kNaN;
    return static_cast<u8>(size) | (value < 0 && size != 0 ? 0x80 : 0);
  }
};

using fp8 = ByteFloat<3>;
using bf8 = ByteFloat<2>;

// As Hopper has them, after the Open Compute Project. With three bits of mantissa there is no infinity, and one NaN.
template <i32 kMantissaBits>
struct OpenByteFloat {
  static constexpr i32 kBias = (1 << (6 - kMantissaBits)) - 1;
  static constexpr i32 kLargest = kMantissaBits == 3 ? 0x7e : 0x7b;

  static f64 value_of(u8 bits) {
    using Limits = std::numeric_limits<f64>;
    const i32 size = bits & 0x7f;
    const i32 exponent = maximum(size >> kMantissaBits, 1);
    f64 value = std::ldexp(size - ((exponent - 1) << kMantissaBits), exponent - kBias - kMantissaBits);
    if (size > kLargest) value = size == 0x7c ? Limits::infinity() : Limits::quiet_NaN();
    return size == bits ? value : -value;
  }

  static u8 saturated(f64 value) {
    if (std::isnan(value)) return 0x7f;
    const f64 size = minimum(std::fabs(value), value_of(kLargest));
    const i32 exponent = maximum(size != 0 ? std::ilogb(size) : -kBias, 1 - kBias);
    const auto mantissa = static_cast<i32>(std::nearbyint(std::ldexp(size, kMantissaBits - exponent)));
    return (mantissa + ((exponent + kBias - 1) << kMantissaBits)) | (std::signbit(value) ? 0x80 : 0);
  }
};

using e4m3 = OpenByteFloat<3>;
using e5m2 = OpenByteFloat<2>;

}  // namespace heddle
