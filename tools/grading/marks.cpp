#include "tools/grading/marks.hpp"

#include <fmt/core.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <cmath>

#include "tools/report/csv.hpp"

namespace heddle::grading {
namespace {

// A student chooses much of a message, and must not be able to flood or command the teacher's terminal.
std::string tamed(std::string text) {
  constexpr size_t kLongest = 2000;
  if (text.size() > kLongest) text = text.substr(0, kLongest) + " ...";
  if (!llvm::json::isUTF8(text)) text = llvm::json::fixUTF8(text);
  std::ranges::replace_if(text, [](u8 letter) { return (letter < ' ' && letter != '\n') || letter == 0x7f; }, ' ');
  return text;
}

const Figure* same_figure(const Verdict& verdict, const std::string& gpu, const std::string& name) {
  const auto outcome = std::ranges::find(verdict.outcomes, gpu, &Outcome::gpu);
  if (outcome == verdict.outcomes.end()) return nullptr;
  const auto figure = std::ranges::find(outcome->figures, name, &Figure::name);
  return figure != outcome->figures.end() ? &*figure : nullptr;
}

// The share of the way from the starter's value to the bound. Breaking a bound that the starter keeps is no progress.
f64 progress_of(const Figure& figure, const Figure* start) {
  if (figure.is_met) return 1;
  if (start == nullptr || start->is_met) return 0;
  const f64 share = (start->value - figure.value) / (start->value - figure.bound);
  return share > 0 ? std::min(share, 1.0) : 0;
}

}  // namespace

Mark::Mark(std::string student, const std::string& problem) : student_(std::move(student)), problems_{tamed(problem)} {}

Mark::Mark(std::string student, const Verdict& verdict, const Verdict& of_starter) : student_(std::move(student)) {
  constexpr size_t kMostProblems = 8;
  constexpr f64 kShareWithBug = 0.5;
  is_right_ = std::ranges::all_of(verdict.outcomes, &Outcome::is_right);
  has_bug_ = std::ranges::any_of(verdict.outcomes, &Outcome::has_bug);
  f64 progress = is_right_ ? 1 : 0;
  for (const Outcome& outcome : verdict.outcomes) {
    const size_t listed = problems_.empty() ? std::min(outcome.problems.size(), kMostProblems) : 0;
    for (size_t at = 0; at < listed; ++at)
      problems_.push_back(tamed(fmt::format("on {}, {}", outcome.gpu, outcome.problems[at])));
    for (const Figure& figure : outcome.figures) {
      const Figure* const start = same_figure(of_starter, outcome.gpu, figure.name);
      progress = std::min(progress, progress_of(figure, start));
      if (figure_ && (!figure_->is_met || figure.is_met)) continue;
      figure_ = figure;
      gpu_ = outcome.gpu;
      starters_value_ = start != nullptr ? std::optional(start->value) : std::nullopt;
    }
  }
  credit_ = std::floor(100 * progress * (has_bug_ ? kShareWithBug : 1)) / 100;
}

std::string Mark::text() const {
  std::string text = fmt::format("{}  {}\n", has_passed() ? "passed" : "FAILED", tamed(student_));
  for (const std::string& problem : problems_)
    text += fmt::format("        {}\n", join(split(problem, '\n'), "\n          "));
  return text;
}

std::string Mark::csv_heading() {
  return csv_line({"student", "result", "credit", "output", "bugs", "figure", "achieved", "bound", "starter", "gpu",
                   "seed", "problems"});
}

std::string Mark::csv_row(u32 seed) const {
  const auto number = [](f64 value) { return fmt::format("{:.10g}", value); };
  return csv_line({student_, has_passed() ? "passed" : "failed", number(credit_), is_right_ ? "right" : "wrong",
                   has_bug_ ? "found" : "none", figure_ ? tamed(figure_->name) : "",
                   figure_ ? number(figure_->value) : "", figure_ ? number(figure_->bound) : "",
                   starters_value_ ? number(*starters_value_) : "", gpu_, std::to_string(seed), join(problems_, "\n")});
}

}  // namespace heddle::grading
