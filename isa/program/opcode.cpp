#include "isa/program/opcode.hpp"

#include <algorithm>

#include "isa/support/text.hpp"

namespace heddle {

DottedOpcode::DottedOpcode(const std::string& text) : text_(text), modifiers_(split(text, '.')) {
  if (modifiers_.empty()) refuse();
  base_ = modifiers_.front();
  modifiers_.erase(modifiers_.begin());
}

bool DottedOpcode::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<u32> DottedOpcode::take_any(std::initializer_list<std::string_view> choices) {
  for (u32 place = 0; place < choices.size(); ++place) {
    if (take(choices.begin()[place])) return place;
  }
  return std::nullopt;
}

std::optional<u32> DottedOpcode::take_leftmost(std::initializer_list<std::string_view> choices) {
  const auto found = std::ranges::find_first_of(modifiers_, choices);
  if (found == modifiers_.end()) return std::nullopt;
  const u32 place = std::ranges::find(choices, *found) - choices.begin();
  modifiers_.erase(found);
  return place;
}

u32 DottedOpcode::take_one(std::initializer_list<std::string_view> choices) {
  const std::optional<u32> place = take_leftmost(choices);
  if (!place) refuse();
  return *place;
}

std::string DottedOpcode::rest() const { return modifiers_.empty() ? base_ : base_ + "." + join(modifiers_, "."); }

}  // namespace heddle
