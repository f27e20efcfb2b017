// The name and modifiers of one of NVIDIA's instructions.
#pragma once

#include <optional>

#include "isa/program/module.hpp"

namespace heddle {

// "ld.global.f32", from which a decoder takes the modifiers that it handles. Any that is left is refused.
class DottedOpcode {
 public:
  explicit DottedOpcode(const std::string& text);

  const std::string& base() const { return base_; }
  bool take(std::string_view modifier);
  // The first of the choices that is there, as its place among them.
  std::optional<u32> take_any(std::initializer_list<std::string_view> choices);
  // The same, but whichever is written first.
  std::optional<u32> take_leftmost(std::initializer_list<std::string_view> choices);
  // Refuses the instruction if there is none.
  u32 take_one(std::initializer_list<std::string_view> choices);
  // The base and the modifiers that are left.
  std::string rest() const;
  void take_rest() { modifiers_.clear(); }
  bool finished() const { return modifiers_.empty(); }

  [[noreturn]] void refuse() const { throw Unsupported{text_}; }

 protected:
  std::string text_;
  std::string base_;
  std::vector<std::string> modifiers_;
};

}  // namespace heddle
