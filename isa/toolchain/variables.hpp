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

// Describing variables can change the order and the registers of AMD's code. So its locations are in code of their own.
struct Variables {
  std::vector<VariableLocation> locations;
  Kernel amd_kernel;
};

// `described` is the same source, compiled with CompileOptions::describes_variables. If that changed the PTX, or said
// nothing, there are none.
Variables variables_of(const std::string& kernel_symbol, const Target& target, const Binary& plain,
                       const Binary& described);

}  // namespace heddle
