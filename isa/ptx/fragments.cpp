#include "isa/ptx/fragments.hpp"

#include "isa/support/text.hpp"

namespace heddle::ptx {
namespace {

// A tile has 8 groups across, each with `4 * run` elements along. Tiles go across before they go along.
MatrixOperand::Place place_in_tiles(u32 across, u32 along, u32 size_across, u32 run) {
  const u32 tile = across / 8 + size_across / 8 * (along / (4 * run));
  return {static_cast<u8>(across % 8 * 4 + along / run % 4), static_cast<u8>(tile * run + along % run)};
}

// A pass is 16 half-precision products in each lane. Narrower types go in proportion, and doubles at a sixteenth.
u8 passes_of(const MatrixOperation& operation) {
  const u32 weight = operation.a.type == MatrixType::F64 ? 256 : bits_of(operation.a.type);
  return divide_up<u32>(operation.a.places.size() * operation.n * weight, 32U * 16 * 16);
}

}  // namespace

MatrixOperation operation_of(const Opcode& opcode, u32 m, u32 n, u32 k, const std::string& types) {
  static const std::map<std::string, MatrixType> kTypes = {
      {"f16", MatrixType::F16}, {"bf16", MatrixType::BF16}, {"tf32", MatrixType::TF32}, {"f32", MatrixType::F32},
      {"f64", MatrixType::F64}, {"s4", MatrixType::I4},     {"u4", MatrixType::U4},     {"s8", MatrixType::I8},
      {"u8", MatrixType::U8},   {"b1", MatrixType::U1},     {"s32", MatrixType::I32}};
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

Step& emit_product(Builder& builder, const MatrixOperation& operation) {
  const std::vector<Term>& terms = builder.terms(operation.index_bits != 0 ? 6 : 4);
  std::vector<Operand> results;
  std::vector<Operand> sources;
  const std::array matrices = {&operation.d, &operation.a, &operation.b, &operation.c};
  for (size_t at = 0; at < matrices.size(); ++at) {
    if (terms[at].parts.size() < matrices[at]->registers) builder.fail("a matrix has too few registers");
    const Type type = register_type(*matrices[at]);
    for (const Term& part : std::span(terms[at].parts).first(matrices[at]->registers)) {
      (at == 0 ? results : sources).push_back(at == 0 ? builder.result(part, type) : builder.source(part, type));
    }
  }
  if (operation.index_bits != 0) sources.push_back(builder.source(terms[4], kWord));
  Step& step = builder.emit(multiply_matrices, results, sources, side_by_side(Unit::Matrix));
  step.waits.sums_floats = operation.d.type == MatrixType::F32;
  step.cost.passes = passes_of(operation);
  step.instruction.matrix = std::make_shared<MatrixOperation>(operation);
  return step;
}

}  // namespace heddle::ptx
