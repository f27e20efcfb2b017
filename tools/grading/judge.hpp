// Judges one answer. This runs in a process of its own, inside the sandbox, which reads a task and writes a verdict.
#pragma once

#include <optional>

#include "isa/support/types.hpp"
#include "tools/grading/lab.hpp"

namespace heddle::grading {

// The option of the `heddle` program that makes it that process.
constexpr const char* kJudgeOption = "--judge";

struct Task {
  Lab lab;
  std::string answer;
  u32 seed = 0;
  u32 memory_mib = 0;
  std::string folder;  // Empty, and the judge's own.
  Files cache;         // What the lab's own sources compile to.
  bool returns_cache = false;
  std::string password;  // Only a verdict that starts with it counts.
};

struct Figure {
  std::string name;
  f64 value = 0;
  f64 bound = 0;
  bool is_met = false;
};

// On one GPU.
struct Outcome {
  std::string gpu;
  bool is_right = false;  // It ran to its end, and its output is right.
  bool has_bug = false;
  std::vector<Figure> figures;
  std::vector<std::string> problems;
};

struct Verdict {
  std::vector<Outcome> outcomes;  // They end with the first that is not right.
  Files cache;
};

std::string encoded(const Task& task);
// Nothing if the judge did not get as far as writing one.
std::optional<Verdict> verdict_in(const std::string& output, const Task& task);

[[noreturn]] void be_judge();

}  // namespace heddle::grading
