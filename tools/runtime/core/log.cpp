#include "tools/runtime/core/log.hpp"

#include "isa/check/checker.hpp"
#include "isa/support/inputs.hpp"
#include "isa/support/text.hpp"
#include "sim/power/power_limit.hpp"
#include "tools/runtime/core/annotations.hpp"
#include "tools/runtime/core/call.hpp"

namespace heddle::runtime {

Log::Log(const ProgramSettings& settings, System& system, fs::path exec_folder)
    : settings_(settings), system_(system), data_(system, settings.data), exec_folder_(std::move(exec_folder)) {
  if (settings.html || settings.timeline)
    recording.emplace(system.config, read_assignments("--record", settings.record));
}

void Log::note_code(const std::string& compiler, const std::string& assembler, const std::string& code_hash) {
  if (!compiler.empty()) compiler_ = compiler;
  if (!assembler.empty()) assembler_ = assembler;
  code_hash_ = digest(code_hash_ + code_hash);
}

void Log::open() {
  if (!is_own()) {
    process_ = getpid();
    if (is_open_)
      say_once(
          fmt::format("warning: a forked process uses the GPU, which a real driver would refuse; its report "
                      "starts with its parent's work, of {} launch{}",
                      with_commas(system_.log.launches()), system_.log.launches() == 1 ? "" : "es"));
    is_open_ = has_failed_ = false;
  }
  if (std::exchange(is_open_, true) || exec_folder_.empty()) return;
  number_ = 1;
  while (!fs::create_directory(exec_folder_ / std::to_string(number_))) ++number_;
  folder_ = exec_folder_ / std::to_string(number_);
  data_.open(folder_);
}

void Log::leave(const char* file, const std::string& content) {
  if (!folder_.empty()) write_file(folder_ / file, content);
}

void Log::fail(ExitStatus status, const std::string& problem) {
  say_once(problem);
  open();
  if (!std::exchange(has_failed_, true)) leave(kStatusFile, fmt::format("{}{}", int{status}, problem));
}

void Log::close() {
  const Checker* const checker = system_.checker.get();
  const std::vector<LaunchResult>& results = system_.log.results;
  const ProgramTrace& trace = system_.log.trace;
  const std::vector<Finding> findings = checker != nullptr ? checker->findings() : std::vector<Finding>{};
  std::fputs(findings_text(findings).c_str(), stderr);
  if (!findings.empty()) leave(kStatusFile, fmt::format("{}{}", int{kCheckFailed}, findings[0].message));
  if (system_.schedule.has_faulted() || (results.empty() && trace.spans.empty())) return;
  for (const std::string& warning : recording ? recording->warnings() : std::vector<std::string>{})
    say_once("warning: " + warning);
  if (const std::optional<std::string> warning = power_warning(results, system_.config))
    say_once("warning: " + *warning);
  const bool is_timed =
      settings_.mode != "functional" && (results.empty() || std::ranges::any_of(results, &LaunchResult::timed));
  const Reported run{.config = system_.config,
                     .results = results,
                     .timed = is_timed,
                     .sampled = is_timed && settings_.mode == "sampled",
                     .jobs = settings_.jobs,
                     .compiler = compiler_,
                     .assembler = assembler_,
                     .kernel_hash = code_hash_,
                     .program = &trace,
                     .warnings = all_said(),
                     .process = number_,
                     .ranges = &program_ranges()};
  if (settings_.json && !folder_.empty()) {
    OutputFile file(folder_ / kJsonFile);
    write_json_report([&](std::string_view piece) { file.write(piece); }, run, {}, watch_.seconds(),
                      checker != nullptr ? &findings : nullptr);
    file.commit();
  }
  if (recording && settings_.html) leave(kHtmlFile, html_report(run, *recording, {}, {}));
  if (recording && settings_.timeline) leave(kTimelineFile, timeline_report(run, *recording));
  data_.commit();
  std::string inputs;
  for (const fs::path& input : noted_inputs()) inputs += input.string() + '\0';
  leave(kInputsFile, inputs);
  const std::string text = text_report(run, {}) + (checker != nullptr ? verdict_of_check(findings) : "");
  leave(kTextFile, text);
  if (folder_.empty()) std::fputs(text.c_str(), stderr);
}

}  // namespace heddle::runtime
