// A PTX instruction's name, modifiers and types.
#pragma once

#include <algorithm>

#include "isa/program/opcode.hpp"
#include "isa/ptx/syntax.hpp"

namespace heddle::ptx {

class Opcode : public DottedOpcode {
 public:
  using DottedOpcode::DottedOpcode;

  // Ask before any modifier is taken. Shuffles, votes and bar.warp.sync name their own members instead.
  bool joins_warp() const {
    const auto has = [&](std::string_view modifier) { return std::ranges::count(modifiers_, modifier) != 0; };
    return base_ == "bar" || base_ == "barrier" ? !has("warp") : base_ == "wmma" || has("aligned");
  }

  Type take_type() {
    for (const std::string& modifier : modifiers_) {
      if (const std::optional<Type> type = type_named(modifier); type && take(type->name())) return *type;
    }
    refuse();
  }
};

}  // namespace heddle::ptx
