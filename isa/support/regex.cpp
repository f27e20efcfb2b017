#include "isa/support/regex.hpp"

#include <mutex>
#include <regex>

namespace heddle {
namespace {

Match copy_of(const std::cmatch& found) {
  Match match{.groups = {}, .position = found.empty() ? 0 : static_cast<size_t>(found.position())};
  for (const std::csub_match& group : found)
    match.groups.push_back(group.matched ? std::optional(group.str()) : std::nullopt);
  return match;
}

}  // namespace

// Most expressions are constants that a run never uses, so each is compiled when it is first needed.
class Regex::Compiled {
 public:
  explicit Compiled(std::string pattern) : pattern_(std::move(pattern)) {}

  const std::regex& expression() {
    std::call_once(once_, [&] { expression_.assign(pattern_); });
    return expression_;
  }

 private:
  std::string pattern_;
  std::once_flag once_;
  std::regex expression_;
};

Regex::Regex(const std::string& pattern) : compiled_(std::make_shared<Compiled>(pattern)) {}

Match Regex::match(std::string_view text) const {
  std::cmatch found;
  std::regex_match(text.begin(), text.end(), found, compiled_->expression());
  return copy_of(found);
}

Match Regex::search(std::string_view text) const {
  std::cmatch found;
  std::regex_search(text.begin(), text.end(), found, compiled_->expression());
  return copy_of(found);
}

std::vector<Match> Regex::search_all(std::string_view text) const {
  std::vector<Match> matches;
  for (std::cregex_iterator found(text.begin(), text.end(), compiled_->expression()), end; found != end; ++found)
    matches.push_back(copy_of(*found));
  return matches;
}

std::string Regex::replace(const std::string& text, const std::string& replacement) const {
  return std::regex_replace(text, compiled_->expression(), replacement);
}

}  // namespace heddle
