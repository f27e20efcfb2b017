#include "isa/execute/fragments.hpp"

#include "isa/support/text.hpp"

namespace heddle {
namespace {

// A tile has 8 groups across, each with `4 * run` elements along. Tiles go across before they go along.
MatrixOperand::Place place_in_tiles(u32 across, u32 along, u32 size_across, u32 run) {
  const u32 tile = across / 8 + size_across / 8 * (along / (4 * run));
  return {static_cast<u8>(across % 8 * 4 + along / run % 4), static_cast<u8>(tile * run + along % run)};
}

}  // namespace

// A pass is 16 half-precision products in each lane. Narrower types go in proportion, and doubles at a sixteenth.
u8 passes_of(const MatrixOperation& operation) {
  const u32 weight = operation.a.type == MatrixType::F64 ? 256 : bits_of(operation.a.type);
  return divide_up<u32>(operation.a.places.size() * operation.n * weight, 32U * 16 * 16);
}

std::pair<Unit, u8> cost_of(const MatrixOperation& operation, const Target& target) {
  const bool of_doubles = operation.a.type == MatrixType::F64;
  // The GA10x chips have no FP64 in their tensor cores.
  if (target.version == 86 && of_doubles) return {Unit::Fp64, operation.m * operation.n * operation.k / 32};
  // Luo et al. found that only wgmma reaches Hopper's peak, and these about 60% of it.
  const u32 passes = passes_of(operation);
  return {Unit::Matrix, target.version >= 90 && !of_doubles ? divide_up(passes * 5, 3U) : passes};
}

MatrixOperation operation_of(const DottedOpcode& opcode, u32 m, u32 n, u32 k, const std::string& types) {
  static const std::map<std::string, MatrixType> kTypes = {
      {"f16", MatrixType::F16}, {"bf16", MatrixType::BF16}, {"tf32", MatrixType::TF32}, {"f32", MatrixType::F32},
      {"f64", MatrixType::F64}, {"s4", MatrixType::I4},     {"u4", MatrixType::U4},     {"s8", MatrixType::I8},
      {"u8", MatrixType::U8},   {"e4m3", MatrixType::E4M3}, {"e5m2", MatrixType::E5M2}, {"b1", MatrixType::U1},
      {"s32", MatrixType::I32}};
  MatrixOperation operation{1, m, n, k};
  const std::array matrices = {&operation.d, &operation.a, &operation.b, &operation.c};
  const std::vector<std::string> names = split(types, '.');
  for (size_t at = 0; at < matrices.size(); ++at) {
    if (names.size() != matrices.size() || !kTypes.contains(names[at])) opcode.refuse();
    matrices[at]->type = kTypes.at(names[at]);
  }
  const u32 run = per_register(operation.a);
  if (run != per_register(operation.b) || k % (4 * run) != 0 || k > 256 || bits_of(operation.d.type) < 16)
    opcode.refuse();
  for (u32 at = 0; at < m * k; ++at) operation.a.places.push_back(place_in_tiles(at / k, at % k, m, run));
  for (u32 at = 0; at < k * n; ++at) operation.b.places.push_back(place_in_tiles(at % n, at / n, n, run));
  for (u32 at = 0; at < m * n; ++at) operation.c.places.push_back(place_in_tiles(at / n, at % n, m, 2));
  operation.d.places = operation.c.places;
  for (MatrixOperand* matrix : matrices)
    matrix->registers = divide_up<u32>(matrix->places.size() / 32, per_register(*matrix));
  return operation;
}

void make_sparse(MatrixOperation& operation, const MatrixOperation& halved, u32 selector) {
  operation.a = halved.a;
  operation.index_bits = bits_of(operation.a.type) < 16 ? 8 : 16;
  const u32 fields = halved.k * bits_of(operation.a.type) / operation.index_bits;
  const u32 first_lane = selector * (fields / 8) % 4;
  operation.index = {MatrixType::U2, 1};
  for (u32 at = 0; at < operation.m * fields; ++at) {
    const u32 row = at / fields;
    const u32 field = at % fields;
    const auto [lane, item] = operation.index_bits == 16 ? std::pair(field / 8, field % 8 + row / 8 * 8)
                                                         : std::pair(field / 16 * 2 + row / 8, field % 16);
    operation.index.places.push_back({static_cast<u8>(row % 8 * 4 + first_lane + lane), static_cast<u8>(item)});
  }
}

}  // namespace heddle
