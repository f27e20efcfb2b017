// What a tensor copy knows of a tensor and of the box that it moves. A kernel takes it as 128 opaque bytes, so the
// layout is Heddle's own. The first dimension is the one whose elements are neighbours.
#pragma once

#include <array>

#include "isa/support/types.hpp"

namespace heddle {

struct alignas(128) TensorMap {
  static constexpr u32 kMostRank = 5;
  static constexpr u64 kSignature = 0x70616d2072736e74;

  u64 signature = kSignature;
  Address base = 0;
  std::array<u64, kMostRank> strides{};  // In bytes.
  std::array<u32, kMostRank> shape{};
  std::array<u16, kMostRank> box{};
  std::array<u8, kMostRank> steps{};
  u8 rank = 0;
  u8 element_bytes = 0;
  u8 swizzle_bytes = 0;
  bool fills_nan = false;
  std::array<char, 4> type{};  // As PTX names it, for reductions.
  std::array<u8, 29> unused{};
};
static_assert(sizeof(TensorMap) == 128);

// Within each 128 bytes, pieces of 16 change places by the low bits of those bytes' number, counted from `first`.
constexpr u32 swizzled(u32 address, u32 swizzle_bytes, u32 first = 0) {
  return swizzle_bytes == 0 ? address : address ^ ((address / 128 - first) * 16 & (swizzle_bytes - 1));
}

}  // namespace heddle
