// Matrices of eight by eight 16-bit elements, between shared memory and registers. Four lanes hold each row.
#include <utility>

#include "isa/execute/addressing.hpp"
#include "isa/execute/control.hpp"
#include "isa/execute/matrix.hpp"
#include "isa/semantics/short_float.hpp"

namespace heddle {
namespace {

constexpr size_t kSide = 8;
constexpr size_t kRowBytes = kSide * sizeof(u16);

// The row of shared memory that each of the first lanes names.
std::array<std::byte*, 4 * kSide> locate_rows(Warp& warp, const Instruction& instruction, size_t matrices,
                                              Access::Kind kind) {
  std::array<std::byte*, 4 * kSide> rows{};
  const Mask active = std::exchange(warp.active, low_bits(kSide * matrices));
  for (Mask remaining = locate(warp, instruction, kind); remaining != 0;) {
    const Region region = next_region(warp, instruction, remaining);
    remaining &= ~region.lanes;
    if (region.allocation != nullptr || region.is_remote)
      fault(warp, instruction, lowest_bit(region.lanes), "gave an address that is not in shared memory");
    for (const u32 lane : Bits{region.lanes}) rows[lane] = region.at(warp.port->access.addresses[lane], lane);
  }
  warp.active = active;
  return rows;
}

void transpose(Row& matrix) {
  const Row from = matrix;
  const auto element = [&](u32 row, u32 column) -> u16 { return from[row * 4 + column / 2] >> column % 2 * 16; };
  for (u32 lane = 0; lane < 4 * kSide; ++lane)
    matrix[lane] = Packed<u16>::of(element(lane % 4 * 2, lane / 4), element(lane % 4 * 2 + 1, lane / 4)).bits;
}

}  // namespace

template <bool kTransposed>
void load_matrices(Warp& warp, const Instruction& instruction) {
  if (warp.active == 0 || !gather_lanes(warp, ~Mask{0})) return;
  const auto memory = locate_rows(warp, instruction, instruction.results.size(), Access::Kind::Load);
  for (size_t matrix = 0; matrix < instruction.results.size(); ++matrix) {
    Rows rows;
    for (size_t row = 0; row < kSide; ++row) std::memcpy(&rows.low[4 * row], memory[kSide * matrix + row], kRowBytes);
    if (kTransposed) transpose(rows.low);
    write_lanes(warp, instruction.results[matrix], rows);
  }
}
template void load_matrices<false>(Warp&, const Instruction&);
template void load_matrices<true>(Warp&, const Instruction&);

template <bool kTransposed>
void store_matrices(Warp& warp, const Instruction& instruction) {
  if (warp.active == 0 || !gather_lanes(warp, ~Mask{0})) return;
  const std::span matrices = std::span(instruction.sources).subspan(2);
  const auto memory = locate_rows(warp, instruction, matrices.size(), Access::Kind::Store);
  for (size_t matrix = 0; matrix < matrices.size(); ++matrix) {
    Rows rows;
    expand_operand(warp, matrices[matrix], false, rows);
    if (kTransposed) transpose(rows.low);
    for (size_t row = 0; row < kSide; ++row) std::memcpy(memory[kSide * matrix + row], &rows.low[4 * row], kRowBytes);
  }
}
template void store_matrices<false>(Warp&, const Instruction&);
template void store_matrices<true>(Warp&, const Instruction&);

void transpose_matrix(Warp& warp, const Instruction& instruction) {
  if (warp.active == 0 || !gather_lanes(warp, ~Mask{0})) return;
  Rows rows;
  expand_operand(warp, instruction.sources[0], false, rows);
  transpose(rows.low);
  write_lanes(warp, instruction.results[0], rows);
}

}  // namespace heddle
