// Which registers hold the source's variables, as far as the compiler says.
#pragma once

#include "isa/toolchain/compiler.hpp"

namespace heddle {

struct VariableLocation {
  std::string name;
  char type;  // f, i, u or p: a float, a signed or unsigned integer, or a pointer.
  u32 bytes;
  std::string register_name;  // "%r5" or "v3". Of a pair, it is the first.
  u64 from;                   // On AMD, where in the code this starts to hold.
};

// `described` is the same source, compiled with CompileOptions::describes_variables. If that changed the code, or said
// nothing, there are none.
std::vector<VariableLocation> variables_of(const std::string& kernel_symbol, const Binary& plain,
                                           const Binary& described);

}  // namespace heddle
