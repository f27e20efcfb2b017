// The host's vectors, for the few loops that compilers vectorise poorly. They go by reference, because how one is
// passed by value depends on the instruction set.
#pragma once

#include "isa/support/types.hpp"

namespace heddle {

constexpr size_t kHostLineWords = 16;  // In a line of its caches.

using EightWords [[gnu::vector_size(32)]] = u32;
using FourAddresses [[gnu::vector_size(32)]] = Address;

// Each of these joins its second argument into its first.
constexpr auto kKeepOnes = [](auto& kept, const auto& other) { kept |= other; };
constexpr auto kKeepLeast = [](auto& kept, const auto& other) { kept = other < kept ? other : kept; };
constexpr auto kKeepMost = [](auto& kept, const auto& other) { kept = other > kept ? other : kept; };

// The even words joined into the low half, and the odd ones into the high half.
template <class Join>
u64 join_pairs(const EightWords& words, const Join& join) {
  auto four = __builtin_shufflevector(words, words, 0, 1, 2, 3);
  join(four, __builtin_shufflevector(words, words, 4, 5, 6, 7));
  join(four, __builtin_shufflevector(four, four, 2, 3, 2, 3));
  return std::bit_cast<u64>(__builtin_shufflevector(four, four, 0, 1));
}

template <class Join>
u32 join_words(const EightWords& words, const Join& join) {
  const u64 pair = join_pairs(words, join);
  u32 joined = pair;
  join(joined, static_cast<u32>(pair >> 32));
  return joined;
}

inline bool any_ones(const EightWords& words) { return join_pairs(words, kKeepOnes) != 0; }

// Calls `visit` with the first lane of each group of a warp's, in a loop that the compiler unrolls for 32 lanes.
template <size_t kGroup, class Visit>
void for_each_group(size_t lanes, const Visit& visit) {
  size_t first = 0;
  do {
#pragma GCC unroll 8
    for (size_t lane = 0; lane < 32; lane += kGroup) visit(first + lane);
  } while ((first += 32) < lanes);
}

}  // namespace heddle
