#include <algorithm>
#include <random>

#include "isa/support/inputs.hpp"
#include "isa/support/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/grading/marks.hpp"
#include "tools/grading/sandbox.hpp"
#include "tools/launch/stopwatch.hpp"
#include "tools/report/report.hpp"

namespace heddle {
namespace {

using namespace grading;

constexpr u32 kLargestSeed = 1'000'000'000;

fs::path answer_of(const fs::path& student, const Lab& lab) {
  std::error_code is_unreadable;
  return fs::is_directory(student, is_unreadable) ? student / lab.edited : student;
}

std::string read_answer(const fs::path& file) {
  constexpr uintmax_t kLargest = 1 << 20;
  if (fs::is_symlink(file)) throw InputError("{} is a link, which could lead to another's file", file.string());
  if (!fs::is_regular_file(file)) throw InputError("there is no {}", file.string());
  if (fs::file_size(file) > kLargest) throw InputError("{} is larger than {}", file.string(), size_text(kLargest));
  return read_file(file);
}

// Gives the judge's output, which is known to hold a verdict.
std::string judged(Task task, const Sandbox& sandbox, f64 seconds) {
  const TemporaryDirectory folder;
  task.folder = sandbox.scratch(folder.path());
  const Finished finished = sandbox.run(kJudgeOption, encoded(task), {seconds, task.memory_mib});
  if (finished.status != 0) throw InputError("{}", finished.output);
  if (!verdict_in(finished.output, task)) throw InputError("it crashed or exited before its checks had finished");
  return finished.output;
}

// The starter shows where credit begins and how long an answer may take, and compiles the lab's own sources once.
Verdict judge_starter(Task task, const Sandbox& sandbox) {
  constexpr f64 kMostSeconds = 900;
  task.answer = task.lab.files.at(task.lab.edited);
  task.returns_cache = true;
  try {
    return verdict_in(judged(task, sandbox, kMostSeconds), task).value_or(Verdict{});
  } catch (const InputError& error) {
    throw InputError("the lab's own {} cannot be graded: {}", task.lab.edited, error.what());
  }
}

ExitStatus run(const Arguments& arguments) {
  constexpr u32 kDefaultMib = 2048;
  constexpr f64 kLeastSeconds = 10;
  constexpr f64 kTimesTheStarter = 3;
  std::random_device chance;
  Task task;
  task.lab = read_lab(arguments.operands[0]);
  task.seed = arguments.number("seed", 1 + chance() % kLargestSeed, 0, kLargestSeed);
  task.memory_mib = arguments.number("memory-limit", kDefaultMib, 256, 1 << 20);
  task.password = fmt::format("{:08x}{:08x}{:08x}", chance(), chance(), chance());
  const u64 given_seconds = arguments.number("time-limit", 0, 1, 86400);
  const u32 jobs = arguments.jobs();
  const std::span students = std::span(arguments.operands).subspan(1);
  for (const std::string& student : students) note_input(answer_of(student, task.lab));
  arguments.outputs({"csv"}).check();
  if (task.lab.is_program && !task.lab.needs_proof)
    print_warning("this lab has no `proof: true`, so an answer can pass by ending the program early");

  const Sandbox sandbox(!arguments.has("no-sandbox"));
  const Stopwatch watch;
  const Verdict of_starter = judge_starter(task, sandbox);
  task.cache = of_starter.cache;
  const f64 seconds = given_seconds != 0 ? static_cast<f64>(given_seconds)
                                         : std::max(kLeastSeconds, kTimesTheStarter * watch.seconds());

  std::map<size_t, Mark> unprinted;
  std::string table = Mark::csv_heading();
  size_t printed = 0;
  size_t passed = 0;
  const auto judge = [&](size_t index) {
    task.answer = read_answer(answer_of(students[index], task.lab));
    return judged(task, sandbox, seconds);
  };
  run_apart(students.size(), jobs, judge, [&](size_t index, const Finished& child) {
    const std::optional<Verdict> verdict = verdict_in(child.output, task);
    unprinted.emplace(index,
                      verdict ? Mark(students[index], *verdict, of_starter) : Mark(students[index], child.output));
    for (; unprinted.contains(printed); ++printed) {
      const Mark& mark = unprinted.at(printed);
      fmt::print("{}", mark.text());
      table += mark.csv_row(task.seed);
      passed += mark.has_passed() ? 1 : 0;
    }
    std::fflush(stdout);
  });
  if (students.size() > 1) fmt::print("{} of {} passed.\n", passed, students.size());
  std::fflush(stdout);
  if (task.lab.takes_seed && !arguments.has("seed") && passed != students.size())
    fmt::print(stderr, "heddle: the inputs were random; --seed {} gives the same again\n", task.seed);
  if (arguments.has("csv")) write_file(arguments.text("csv"), table);
  return passed == students.size() ? kSuccess : kCheckFailed;
}

}  // namespace

Command grade_command() {
  return {"grade",
          "LAB FOLDER... [options]",
          "Check answers to a lab's exercise: your own, or a whole class's",
          2,
          ~size_t{0},
          {{"csv", "FILE", "Write a row for each student, with partial credit and the figure achieved"},
           {"seed", "N", "Make the inputs from this number; default a new one each time"},
           {"time-limit", "SECONDS", "For each answer; default three times the starter's, and at least 10"},
           {"memory-limit", "MIB", "For each answer; default 2048"},
           {"no-sandbox", "", "Let answers read your files and reach the network"},
           {"jobs,j", "N", "Answers that are graded at once; default one for each processor"}},
          run};
}

}  // namespace heddle
