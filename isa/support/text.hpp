// Small text helpers for parsers and messages.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

// Pieces are trimmed, and empty ones are left out.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

// A whole number in C's notation, as its 64 bits. Nothing if the text is anything else.
std::optional<u64> parse_integer(std::string_view text);
std::optional<f64> parse_real(std::string_view text);

// 16 hexadecimal digits: the XXH3 hash.
std::string digest(std::string_view content);

// The text in quotes, if a shell needs them.
std::string shell_word(const std::string& text);

// "98,304"
std::string with_commas(u64 value);
// "1 block", "4,096 blocks"
std::string count_of(u64 count, std::string_view noun);
// "83%"
std::string percent(f64 share);
// "1.5 MiB"
std::string size_text(u64 bytes);

// The end of a message about an unknown name: "; did you mean 'l2.size'?", or the choices if none is near.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& [key, value] : map) keys.emplace_back(key);
  return keys;
}

}  // namespace heddle
