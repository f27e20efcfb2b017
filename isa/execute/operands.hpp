// Reading and writing operands. Lane masks and operand modifiers are applied here and nowhere else.
#pragma once

#include "isa/execute/warp.hpp"
#include "isa/support/host_vectors.hpp"

namespace heddle {

// One 32-bit word for each lane.
using Row = std::array<u32, kMaxLanes>;

// Room for a value of up to 64 bits in each lane.
struct alignas(32) Rows {
  Row low;
  Row high;
};

struct RowPointers {
  const u32* low;
  const u32* high;
};

// Taking 32 lanes at a time lets the compiler unroll and vectorise the loop, with nothing before or after it.
template <class Visit>
void for_each_lane(const Warp& warp, const Visit& visit) {
  for_each_group<32>(warp.lanes(), [&](size_t first) {
    for (size_t lane = 0; lane < 32; ++lane) visit(first + lane);
  });
}

// An operand that has one value for the whole warp, before modifiers.
inline u64 read_uniform(const Warp& warp, const Operand& operand) {
  if (operand.kind == Operand::Kind::Scalar) {
    return operand.words == 1 ? warp.scalars[operand.index] : warp.scalar_pair(operand.index);
  }
  if (operand.kind != Operand::Kind::Argument) return operand.value;
  u64 value = 0;
  std::memcpy(&value, &warp.block->launch->arguments[operand.index], sizeof value);
  return value & low_bits(32 * operand.words);
}

inline void write_uniform(const Warp& warp, const Operand& operand, u64 value) {
  if (operand.kind != Operand::Kind::Scalar) return;
  if (operand.words == 1) {
    warp.scalars[operand.index] = value;
  } else {
    warp.set_scalar_pair(operand.index, value);
  }
}

inline Mask read_mask(const Warp& warp, const Operand& operand) {
  return operand.modifiers.negate ? ~read_uniform(warp, operand) : read_uniform(warp, operand);
}

inline void write_mask(const Warp& warp, const Operand& operand, Mask value) {
  const Mask kept = operand.modifiers.preserve ? read_uniform(warp, operand) & ~warp.active : 0;
  write_uniform(warp, operand, kept | ((operand.modifiers.negate ? ~value : value) & warp.active));
}

// Any operand, spread over the lanes with its modifiers applied. `wide` asks for the high words too.
void expand_operand(const Warp& warp, const Operand& operand, bool wide, Rows& into);

// The same, but a plain register is not copied.
inline RowPointers read_lanes(const Warp& warp, const Operand& operand, bool wide, Rows& scratch) {
  if (operand.kind == Operand::Kind::Vector && !operand.modifiers.any() && (!wide || operand.words == 2)) {
    return {warp.row(operand.index), warp.row(operand.index + 1)};
  }
  expand_operand(warp, operand, wide, scratch);
  return {scratch.low.data(), scratch.high.data()};
}

// Writes the active lanes, or the first of them to a scalar, and may change `values`. The high words are used if the
// operand has two.
void write_lanes(const Warp& warp, const Operand& operand, Rows& values);

// Between a mask and a row that is nonzero in the same lanes.
void expand_mask(const Warp& warp, Mask mask, Row& into);
Mask compress_mask(const Warp& warp, const Row& row);

// One lane of a source, with its modifiers.
u64 read_lane(const Warp& warp, const Operand& operand, u32 lane);
// Writes the same value to every active lane, or to a scalar register.
void write_all(const Warp& warp, const Operand& operand, u64 value);

}  // namespace heddle
