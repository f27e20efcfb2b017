// Regular expressions, in ECMAScript's syntax. The standard library's take seconds to compile in each file that uses
// them, so only regex.cpp does.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace heddle {

// What an expression found. It is false if that is nothing.
struct Match {
  std::vector<std::optional<std::string>> groups;  // The first is all of it.
  size_t position = 0;

  explicit operator bool() const { return !groups.empty(); }
  bool has(size_t group) const { return group < groups.size() && groups[group].has_value(); }
  // Empty for a group that took no part.
  std::string str(size_t group = 0) const { return group < groups.size() ? groups[group].value_or("") : ""; }
  size_t end() const { return position + str().size(); }
};

class Regex {
 public:
  explicit Regex(const std::string& pattern);

  // All of the text must match.
  Match match(std::string_view text) const;
  Match search(std::string_view text) const;
  std::vector<Match> search_all(std::string_view text) const;
  // Replaces every match. "$1" stands for its first group.
  std::string replace(const std::string& text, const std::string& replacement) const;

 private:
  class Compiled;
  std::shared_ptr<Compiled> compiled_;
};

}  // namespace heddle
