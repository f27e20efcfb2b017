// The operands in square brackets.
#pragma once

#include "isa/sass/statement.hpp"

namespace heddle::sass {

struct Place {
  Operand base{};
  Operand extra{};
  MemoryMode mode{};
};

// "[R2.X4+UR4+0x10]", "desc[UR4][R2.64+0x10]" or "c[0x3][R2+0x10]".
Place take_place(Statement& statement, Space space, MemoryMode size);

}  // namespace heddle::sass
