#include <algorithm>

#include "isa/support/text.hpp"
#include "sim/config/presets.hpp"
#include "sim/power/power_limit.hpp"
#include "tools/cli/simulating.hpp"
#include "tools/launch/checking.hpp"
#include "tools/launch/launch_step.hpp"
#include "tools/launch/workloads.hpp"
#include "tools/report/data_out.hpp"
#include "tools/report/progress_bar.hpp"
#include "tools/study/sensitivity.hpp"

namespace heddle {
namespace {

Simulation simulation_from(const Arguments& arguments) {
  Simulation simulation = common_simulation(arguments);
  simulation.launch = find_launch_file(arguments.operands[0]);
  simulation.params = arguments.list("param");
  simulation.compiler = arguments.text("compiler");
  for (const Node& define : arguments.defines()) simulation.defines.push_back(define.key + "=" + define.scalar);
  return simulation;
}

void print_warnings(Session& session, std::set<std::string>& printed) {
  for (const std::string& warning : session.warnings) {
    if (printed.insert(warning).second) print_warning(warning);
  }
}

// From a second compile, which cannot change the code that is timed.
Variables variables_in(const Session& session, const Kernel& kernel) {
  if (kernel.isa != "ptx" && kernel.isa != "amdgcn") return {};
  const auto describing = [](const fs::path& file, const Target& target, CompileOptions options) {
    options.describes_variables = true;
    return build(file, target, options);
  };
  try {
    return variables_of(kernel.symbol, session.device.config().target(), session.binary,
                        build_source(session.file, session.device.config(), describing));
  } catch (const InputError& error) {
    print_warning(fmt::format("the stepper shows no variables, because {}", error.what()));
    return {};
  }
}

ExitStatus run(const Arguments& arguments) {
  const Stopwatch watch;
  const Simulation simulation = simulation_from(arguments);
  const fs::path& path = simulation.launch;
  Outputs outputs = arguments.outputs({"json", "html", "timeline", "trace", "counters"});
  const bool prints_json = arguments.text("json") == "-";
  SessionOptions options = simulation.options(arguments.jobs());
  ProgressBar progress(options.timed && !options.sampled);
  options.progress = [&](const std::string& kernel, f64 fraction) { progress.show(kernel, fraction); };
  options.print = [&](std::string_view text) {
    progress.clear();
    fmt::print(prints_json ? stderr : stdout, "{}", text);
  };
  const GpuConfig config = load_config(simulation.gpu, simulation.set);
  const DataChoices choices = data_choices(arguments, config);
  Session session(path, settled_at(config, simulation.settled_mhz(options.jobs)), options);
  Expectations expectations(session);
  simulation.note_inputs();
  session.buffers.add_saves_to(outputs);
  outputs.check();
  std::optional<Recording> recording;
  if (arguments.has("html") || arguments.has("timeline"))
    recording.emplace(session.device.config(), read_assignments("--record", record_choices(arguments)));
  std::set<std::string> printed;
  print_warnings(session, printed);

  std::vector<Finding> findings;
  if (arguments.has("check")) findings = find_bugs(path, session.device.config(), options);
  progress.clear();
  fmt::print(stderr, "{}", findings_text(findings));
  DataOut data(session.system, choices);
  data.open({});
  try {
    session.run(recording ? &*recording : nullptr);
  } catch (const KernelFault& fault) {
    progress.clear();
    print_warnings(session, printed);
    if (findings.empty()) throw;
    fmt::print(stderr, "heddle: {}\n", fault.what());
    return kCheckFailed;
  }
  data.commit();
  std::vector<Gain> gains;
  if (arguments.has("sensitivity"))
    gains = sensitivity_of(simulation, json_report(reported(session), {}, 0), options.jobs,
                           [&](f64 fraction) { progress.show("the changes", fraction); });
  if (!options.sampled) session.buffers.save();
  if (options.sampled && session.buffers.has_saves())
    session.warnings.insert("a sampled run does not compute every output, so nothing is saved");
  if (recording) std::ranges::copy(recording->warnings(), std::inserter(session.warnings, session.warnings.end()));
  const std::vector<Check> checks = expectations.check();
  progress.clear();
  print_warnings(session, printed);
  for (const std::string& warning : warnings_of(gains)) print_warning(warning);

  Reported result = reported(session);
  const auto write_json = [&](const Printer& write) {
    const std::vector<Finding>* const found = arguments.has("check") ? &findings : nullptr;
    if (gains.empty()) {
      write_json_report(write, result, checks, watch.seconds(), found);
    } else {
      write(with_gains(json_report(result, checks, watch.seconds(), found), gains));
    }
  };
  if (prints_json) {
    write_json([](std::string_view piece) { fmt::print("{}", piece); });
  } else {
    fmt::print("{}", text_report(result, checks));
  }
  if (arguments.has("check") && !prints_json) fmt::print("{}", verdict_of_check(findings));
  if (!gains.empty() && !prints_json) fmt::print("{}", sensitivity_text(gains));
  std::fflush(stdout);
  if (arguments.has("json") && !prints_json) {
    OutputFile file(arguments.text("json"));
    write_json([&](std::string_view piece) { file.write(piece); });
    file.commit();
  }
  std::ranges::copy(warnings_of(gains), std::back_inserter(result.warnings));
  result.variables = [&](const Kernel& kernel) { return variables_in(session, kernel); };
  if (recording && arguments.has("html"))
    write_file(arguments.text("html"), html_report(result, *recording, checks, findings));
  if (recording && arguments.has("timeline"))
    write_file(arguments.text("timeline"), timeline_report(result, *recording));
  const auto failed = [](const Check& check) { return check.status == Check::Status::Failed; };
  for (const Check& check : checks) {
    if (failed(check)) fmt::print(stderr, "heddle: {}\n", check.message);
  }
  return !findings.empty() || std::ranges::any_of(checks, failed) ? kCheckFailed : kSuccess;
}

}  // namespace

Command run_command() {
  return {"run",
          "LAUNCH.yaml|WORKLOAD --gpu NAME|FILE [options]",
          "Simulate a launch file or a bundled workload",
          1,
          1,
          simulating_options({param_option(), define_option(), compiler_option()}),
          run};
}

}  // namespace heddle
