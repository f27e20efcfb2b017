// What an answer earns, in words and as a row of a table.
#pragma once

#include "tools/grading/judge.hpp"

namespace heddle::grading {

class Mark {
 public:
  // An answer that was not judged, for this reason.
  Mark(std::string student, const std::string& problem);
  Mark(std::string student, const Verdict& verdict, const Verdict& of_starter);

  bool has_passed() const { return problems_.empty(); }
  std::string text() const;
  static std::string csv_heading();
  std::string csv_row(u32 seed) const;

 private:
  std::string student_;
  std::vector<std::string> problems_;  // On the first GPU that has any.
  f64 credit_ = 0;
  bool is_right_ = false;
  bool has_bug_ = false;
  // The first bound that it missed, or else the first.
  std::optional<Figure> figure_;
  std::optional<f64> starters_value_;
  std::string gpu_;
};

}  // namespace heddle::grading
