// The names by which a kernel's branches call their targets, for listings.
#pragma once

#include "isa/program/kernel.hpp"

namespace heddle {

// By the instruction that each stands before.
inline std::map<u32, std::string> labels_of(const Kernel& kernel) {
  std::map<u32, std::string> labels;
  for (const Instruction& instruction : kernel.code) {
    const std::string& text = instruction.text;
    if (instruction.target != 0 && text.find("bra") != std::string::npos)
      labels[instruction.target] = text.substr(text.rfind(' ') + 1);
  }
  return labels;
}

}  // namespace heddle
