// A PTX instruction's name, modifiers and types.
#pragma once

#include "isa/program/opcode.hpp"
#include "isa/ptx/syntax.hpp"

namespace heddle::ptx {

class Opcode : public DottedOpcode {
 public:
  using DottedOpcode::DottedOpcode;

  Type take_type() {
    for (const std::string& modifier : modifiers_) {
      if (const std::optional<Type> type = type_named(modifier); type && take(type->name())) return *type;
    }
    refuse();
  }
};

}  // namespace heddle::ptx
