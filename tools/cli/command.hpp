// The subcommands, and how each describes and reads its options.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/config/document.hpp"
#include "sim/config/gpu_config.hpp"
#include "tools/launch/outputs.hpp"

namespace heddle {

struct Option {
  std::string names;  // "jobs,j"
  std::string value;  // As help shows it; empty for a switch.
  std::string help;
  bool repeats = false;
};

class Arguments;

struct Command {
  std::string name;
  std::string usage;
  std::string summary;
  size_t least_operands;
  size_t most_operands;
  std::vector<Option> options;
  ExitStatus (*run)(const Arguments&);
  // If so, every word but --gpu, --set and --help is an operand, for compilers spell their flags in their own ways.
  bool is_compiler = false;
};

class Arguments {
 public:
  Arguments(const Command& command, const std::vector<std::string>& words);

  bool has(const std::string& option) const { return values_.contains(option); }
  std::string text(const std::string& option, const std::string& otherwise = "") const;
  std::vector<std::string> list(const std::string& option) const;
  u64 number(const std::string& option, u64 otherwise, u64 least, u64 most) const;
  // The files that these options name. It refuses one that could not be written, before any work is done for it.
  Outputs outputs(const std::vector<std::string>& options) const;

  // From the common options below.
  void require_gpu() const;
  GpuConfig gpu() const;
  u32 jobs() const;
  std::vector<Node> params() const;
  std::vector<Node> defines() const;

  std::vector<std::string> operands;
  std::string help;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

Option gpu_option();
Option set_option();
Option jobs_option();
Option param_option();
Option define_option();
Option compiler_option();
Option isa_option();
Option plugin_option();

Command run_command();
Command exec_command();
Command cc_command();
Command build_command();
Command sweep_command();
Command compare_command();
Command gpus_command();
Command inspect_command();
Command new_command();
Command grade_command();
Command serve_command();
Command bench_command();
Command measure_command();
Command calibrate_command();
Command fit_power_command();
Command validate_command();
Command doctor_command();

// Does the work of the linker that `heddle build` puts in place of the system's. The words are its folder, its name and
// its arguments.
[[noreturn]] void link_with_shared_runtime(const std::vector<std::string>& words);

// Prints each way to finish the word, which follows `previous` in the line.
void complete(const std::vector<Command>& commands, const std::string& line, const std::string& word,
              const std::string& previous);

}  // namespace heddle
