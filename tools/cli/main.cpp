#include <algorithm>
#include <csignal>
#include <cstdio>

#include "isa/support/text.hpp"
#include "sim/system/plugins.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/heap.hpp"
#include "tools/grading/judge.hpp"

namespace heddle {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text = "Heddle runs a GPU kernel on a simulated GPU, and says how long it takes and why.\n\nCommands:\n";
  for (const Command& command : commands) text += fmt::format("  {:<11}{}\n", command.name, command.summary);
  return text + "\nTry `heddle run saxpy --gpu a100`, or `heddle COMMAND --help`.\n";
}

ExitStatus dispatch(std::vector<std::string> words) {
  const std::vector<Command> commands = {
      run_command(),     exec_command(),     cc_command(),      build_command(),     sweep_command(),
      compare_command(), new_command(),      grade_command(),   serve_command(),     inspect_command(),
      gpus_command(),    validate_command(), measure_command(), calibrate_command(), fit_power_command(),
      bench_command(),   doctor_command()};
  // Bash adds the program, the word and the one before it.
  if (const char* line = std::getenv("COMP_LINE"); line != nullptr && words.size() == 4 && words[0] == "--complete") {
    complete(commands, line, words[2], words[3]);
    return kSuccess;
  }
  if (words.size() >= 3 && words[0] == "--link") link_with_shared_runtime({words.begin() + 1, words.end()});
  if (words.size() == 1 && words[0] == grading::kJudgeOption) grading::be_judge();
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    fmt::print(words.empty() ? stderr : stdout, "{}", overview(commands));
    return words.empty() ? kBadInput : kSuccess;
  }
  if (words[0] == "--version") {
    fmt::print("heddle {}\n", HEDDLE_VERSION);
    return kSuccess;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) {
    std::vector<std::string> names;
    std::ranges::transform(commands, std::back_inserter(names), &Command::name);
    throw InputError("unknown command '{}'{}", words[0], suggest(words[0], names));
  }
  const Arguments arguments(*command, {words.begin() + 1, words.end()});
  if (arguments.has("help")) {
    fmt::print("{}", arguments.help);
    return kSuccess;
  }
  for (const std::string& plugin : arguments.list("plugin")) load_plugin(plugin);
  return command->run(arguments);
}

int report(const char* problem, ExitStatus status) {
  std::fprintf(stderr, "heddle: %s\n", problem);
  return status;
}

}  // namespace
}  // namespace heddle

int main(int count, char** words) {
  using namespace heddle;
  ask_for_huge_pages();
  // If it were ignored, as a parent can leave it, no child's exit status could be read.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    const ExitStatus status = dispatch({words + 1, words + count});
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? status
                                                                : report("cannot write to standard output", kBadInput);
  } catch (const KernelFault& fault) {
    return report(fault.what(), kKernelFault);
  } catch (const std::bad_alloc&) {
    return report("this computer has run out of memory", kBadInput);
  } catch (const std::exception& error) {
    return report(error.what(), kBadInput);
  }
}
