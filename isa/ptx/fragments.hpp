// How NVIDIA spreads matrices over a warp. Four lanes make a group, which holds one row of each tile of A, C and D, or
// one column of B. The layout of wmma is unspecified, so it uses that of mma.sync.
#pragma once

#include "isa/execute/matrix.hpp"
#include "isa/ptx/builder.hpp"

namespace heddle::ptx {

// `types` are those of D, A, B and C: "f32.f16.f16.f32".
MatrixOperation operation_of(const Opcode& opcode, u32 m, u32 n, u32 k, const std::string& types);

// The statement's operands are D, A, B and C, and for a sparse A its index and a selector. A and B may have spare
// registers at their ends.
Step& emit_product(Builder& builder, const MatrixOperation& operation);

void decode_wmma(Builder& builder, Opcode& opcode);

inline Type register_type(const MatrixOperand& matrix) { return matrix.type == MatrixType::F64 ? kDoubleWord : kWord; }
inline u32 per_register(const MatrixOperand& matrix) { return divide_up(32U, bits_of(matrix.type)); }

}  // namespace heddle::ptx
