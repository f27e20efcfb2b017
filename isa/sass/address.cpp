#include "isa/sass/address.hpp"

#include "isa/support/text.hpp"

namespace heddle::sass {

Place take_place(Statement& statement, Space space, MemoryMode size) {
  const std::string text = statement.take_word().name;
  if (!text.ends_with(']')) statement.refuse();
  const size_t open = text.rfind('[');
  Place place{.mode = size};
  place.mode.space = space;
  place.mode.must_align = true;
  const bool is_wide = space == Space::Global || space == Space::Generic;
  if (space == Space::Constant)
    place.base = statement.context.constants.base(parse_integer(text.substr(2, text.find(']') - 2)).value_or(~0U));
  for (const std::string& term : split(text.substr(open + 1, text.size() - open - 2), '+')) {
    if (const std::optional<u64> offset = parse_integer(term)) {
      place.mode.offset = static_cast<i64>(*offset);
      continue;
    }
    std::vector<std::string> parts = split(term, '.');
    if (parts.empty()) statement.refuse();
    Word word{parts[0], {parts.begin() + 1, parts.end()}};
    word.take("64");
    for (const u8 shift : {2, 3, 4}) {
      if (!is_wide && word.take("X" + std::to_string(1 << shift))) place.mode.base_shift = shift;
    }
    const bool is_index = word.take("U32") || space == Space::Constant || (!is_wide && word.name.starts_with('U'));
    const Operand operand = statement.operand_of(word, is_wide && !is_index ? 2 : 1, false);
    Operand& into = is_index ? place.extra : place.base;
    if (operand.is_register() && into.is_register()) statement.refuse();
    if (operand.is_register()) into = operand;
  }
  return place;
}

}  // namespace heddle::sass
