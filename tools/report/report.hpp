// A finished run, for people and for scripts.
#pragma once

#include "isa/check/findings.hpp"
#include "isa/toolchain/variables.hpp"
#include "tools/launch/expectations.hpp"
#include "tools/report/program_trace.hpp"
#include "tools/report/ranges.hpp"
#include "tools/report/recording.hpp"

namespace heddle {

// The run of a launch file, or of a whole program.
struct Reported {
  const GpuConfig& config;
  const std::vector<LaunchResult>& results;
  bool timed;
  bool sampled;
  u32 jobs;
  std::string compiler{}, assembler{}, kernel_hash{};
  std::map<std::string, std::string> params{}, defines{};
  const ProgramTrace* program = nullptr;
  std::vector<std::string> warnings{};
  u32 process = 1;  // Its place among those of a program that used the GPU.
  const Ranges* ranges = nullptr;
  std::function<Variables(const Kernel&)> variables{};  // For the stepper.

  std::string tools() const { return tools_of(compiler, assembler); }
};

Reported reported(const Session& session);

// One screen: each kernel's share of the time, and the details of the one that took most.
std::string text_report(const Reported& run, const std::vector<Check>& checks);

struct Gain;

// The findings are null if they were not asked for.
std::string json_report(const Reported& run, const std::vector<Check>& checks, f64 wall_seconds,
                        const std::vector<Finding>* findings = nullptr);
// The same, a piece at a time, so that a long run's is never all in memory.
void write_json_report(const Printer& write, const Reported& run, const std::vector<Check>& checks, f64 wall_seconds,
                       const std::vector<Finding>* findings);
// Adds their warnings too.
std::string with_gains(const std::string& result, const std::vector<Gain>& gains);

// These two are of a timed run that the recording observed.
std::string html_report(const Reported& run, const Recording& recording, const std::vector<Check>& checks,
                        const std::vector<Finding>& findings);
std::string timeline_report(const Reported& run, const Recording& recording);

// For standard error.
void print_warning(const std::string& warning);
std::string findings_text(const std::vector<Finding>& findings);
// "Passed: --check found no bugs. It looked for ..."
std::string verdict_of_check(const std::vector<Finding>& findings);

// "1.25 ms"
std::string duration_text(f64 microseconds);
// "████░░░░░░"
std::string bar(f64 share, u32 width);

}  // namespace heddle
