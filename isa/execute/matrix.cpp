#include "isa/execute/matrix.hpp"

#include <utility>

#include "isa/execute/addressing.hpp"
#include "isa/execute/control.hpp"
#include "isa/semantics/bits.hpp"
#include "isa/semantics/byte_float.hpp"
#include "isa/semantics/short_float.hpp"

namespace heddle {
namespace {

constexpr size_t kMostElements = 4096;
constexpr size_t kMostRegisters = 32;

using Elements = std::array<f64, kMostElements>;

f64 value_of(MatrixType type, u64 bits) {
  switch (type) {
    case MatrixType::F16: return f16{static_cast<u16>(bits)}.value();
    case MatrixType::BF16: return bf16{static_cast<u16>(bits)}.value();
    case MatrixType::TF32: return std::bit_cast<f32>(static_cast<u32>(bits & ~low_bits(13)));
    case MatrixType::F32: return std::bit_cast<f32>(static_cast<u32>(bits));
    case MatrixType::F64: return std::bit_cast<f64>(bits);
    case MatrixType::FP8: return fp8::value_of(bits);
    case MatrixType::BF8: return bf8::value_of(bits);
    default:
      if (type < MatrixType::I4) return static_cast<u8>(bits & low_bits(bits_of(type)));
      return extract_field(static_cast<i32>(bits), 0, bits_of(type));
  }
}

u64 result_bits(const MatrixOperation& operation, f64 value) {
  switch (operation.d.type) {
    case MatrixType::F16: return f16::of(value).bits;
    case MatrixType::BF16: return bf16::of(value).bits;
    case MatrixType::F32: return std::bit_cast<u32>(static_cast<f32>(value));
    case MatrixType::F64: return std::bit_cast<u64>(value);
    default: return static_cast<u32>(operation.saturates ? truncate_to<i32>(value) : static_cast<i64>(value));
  }
}

void gather(const Warp& warp, const MatrixOperand& matrix, const Operand* registers, Elements& into) {
  const u32 bits = bits_of(matrix.type);
  const u32 per_register_log2 = lowest_bit(divide_up(32U, bits));
  std::array<Rows, kMostRegisters> scratch;
  std::array<RowPointers, kMostRegisters> rows;
  for (u32 at = 0; at < matrix.registers; ++at) rows[at] = read_lanes(warp, registers[at], bits == 64, scratch[at]);
  f64* next = into.data();
  for (const auto [lane, item] : matrix.places) {
    const RowPointers& row = rows[item >> per_register_log2];
    *next++ = value_of(matrix.type,
                       bits == 64 ? concatenate(row.low[lane], row.high[lane]) : row.low[lane] >> (item * bits % 32));
  }
}

HEDDLE_VECTORISED void accumulate(const MatrixOperation& shape, const f64* __restrict a, const f64* __restrict b,
                                  f64* __restrict sums) {
  const size_t columns = shape.n;
  for (size_t row = 0; row < size_t{shape.blocks} * shape.m; ++row, sums += columns) {
    const f64* b_row = b + row / shape.m * shape.k * columns;
    for (size_t step = 0; step < shape.k; ++step, b_row += columns, ++a) {
      for (size_t column = 0; column < columns; ++column) sums[column] = std::fma(*a, b_row[column], sums[column]);
    }
  }
}

void spread_sparse_rows(const Warp& warp, const Instruction& instruction, Elements& a) {
  const MatrixOperation& operation = *instruction.matrix;
  const u32 bits = bits_of(operation.a.type);
  const u32 unit = operation.index_bits;
  const Elements kept = std::exchange(a, {});
  Elements indices;
  gather(warp, operation.index, &instruction.sources.back(), indices);
  for (u32 at = 0; at < operation.a.places.size(); ++at) {
    const u32 piece = at * bits / unit;
    a[((piece / 2 * 4 + static_cast<u32>(indices[piece])) * unit + at * bits % unit) / bits] += kept[at];
  }
}

// a xor b is a * (1 - 2 b) + b.
void turn_products_into_differences(const MatrixOperation& shape, Elements& b, Elements& sums) {
  for (u32 at = 0; at < shape.k * shape.n; ++at) {
    for (u32 row = 0; row < shape.m; ++row) sums[row * shape.n + at % shape.n] += b[at];
    b[at] = 1 - 2 * b[at];
  }
}

}  // namespace

u32 bits_of(MatrixType type) {
  constexpr std::array<u8, 14> kWidths = {16, 16, 32, 32, 64, 8, 8, 1, 2, 4, 8, 4, 8, 32};
  return kWidths[static_cast<size_t>(type)];
}

void multiply_matrices(Warp& warp, const Instruction& instruction) {
  if ((instruction.guard.is_register() && warp.active == 0) || !gather_lanes(warp, ~Mask{0})) return;
  const MatrixOperation& operation = *instruction.matrix;
  const Operand* sources = instruction.sources.data();
  Elements a;
  Elements b;
  Elements sums;
  gather(warp, operation.a, sources, a);
  gather(warp, operation.b, sources + operation.a.registers, b);
  gather(warp, operation.c, sources + operation.a.registers + operation.b.registers, sums);
  if (operation.index_bits != 0) spread_sparse_rows(warp, instruction, a);
  if (operation.counts_differences) turn_products_into_differences(operation, b, sums);
  accumulate(operation, a.data(), b.data(), sums.data());

  const u32 bits = bits_of(operation.d.type);
  std::array<Rows, kMostRegisters> results;
  std::fill_n(results.begin(), operation.d.registers, Rows{});
  const f64* next = sums.data();
  for (const auto [lane, item] : operation.d.places) {
    Rows& rows = results[bits == 16 ? item / 2 : item];
    const u64 value = result_bits(operation, *next++) << (item * bits % 32);
    rows.low[lane] |= static_cast<u32>(value);
    rows.high[lane] = value >> 32;
  }
  warp.active = warp.all_lanes();
  for (u32 at = 0; at < operation.d.registers; ++at) write_lanes(warp, instruction.results[at], results[at]);
}

template <bool kTransposed>
void load_matrices(Warp& warp, const Instruction& instruction) {
  constexpr size_t kSide = 8;
  if (warp.active == 0 || !gather_lanes(warp, ~Mask{0})) return;
  std::array<std::array<u16, kSide>, 4 * kSide> matrix_rows{};
  const Mask active = std::exchange(warp.active, low_bits(kSide * instruction.results.size()));
  for (Mask remaining = locate(warp, instruction, Access::Kind::Load); remaining != 0;) {
    const Region region = next_region(warp, instruction, remaining);
    remaining &= ~region.lanes;
    if (region.allocation != nullptr)
      fault(warp, instruction, lowest_bit(region.lanes), "gave an address that is not in shared memory");
    for (const u32 lane : Bits{region.lanes})
      std::memcpy(matrix_rows[lane].data(), region.at(warp.port->access.addresses[lane], lane), sizeof matrix_rows[0]);
  }
  warp.active = active;
  for (size_t matrix = 0; matrix < instruction.results.size(); ++matrix) {
    const auto element = [&](size_t row, size_t column) {
      return kTransposed ? matrix_rows[kSide * matrix + column][row] : matrix_rows[kSide * matrix + row][column];
    };
    Rows rows;
    for (u32 lane = 0; lane < warp.lanes(); ++lane)
      rows.low[lane] = Packed<u16>::of(element(lane / 4, lane % 4 * 2), element(lane / 4, lane % 4 * 2 + 1)).bits;
    write_lanes(warp, instruction.results[matrix], rows);
  }
}
template void load_matrices<false>(Warp&, const Instruction&);
template void load_matrices<true>(Warp&, const Instruction&);

void transpose_matrix(Warp& warp, const Instruction& instruction) {
  if (warp.active == 0 || !gather_lanes(warp, ~Mask{0})) return;
  Rows from;
  Rows to;
  expand_operand(warp, instruction.sources[0], false, from);
  const auto element = [&](u32 row, u32 column) -> u16 { return from.low[row * 4 + column / 2] >> column % 2 * 16; };
  for (u32 lane = 0; lane < warp.lanes(); ++lane)
    to.low[lane] = Packed<u16>::of(element(lane % 4 * 2, lane / 4), element(lane % 4 * 2 + 1, lane / 4)).bits;
  write_lanes(warp, instruction.results[0], to);
}

}  // namespace heddle
