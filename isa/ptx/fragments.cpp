#include "isa/ptx/fragments.hpp"

namespace heddle::ptx {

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
  step.instruction.matrix = std::make_shared<MatrixOperation>(operation);
  return step;
}

}  // namespace heddle::ptx
