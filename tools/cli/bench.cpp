#include "isa/support/text.hpp"
#include "sim/config/presets.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/progress_bar.hpp"
#include "tools/launch/workloads.hpp"

namespace heddle {
namespace {

struct Speed {
  u64 instructions = 0;
  f64 per_second = 0;
};

// The best of a few runs, timing the simulation alone.
Speed measure(const std::string& workload, const GpuConfig& config, const SessionOptions& options, u64 runs) {
  Speed speed;
  for (u64 run = 0; run < runs; ++run) {
    Session session(find_launch_file(workload), config, options);
    const Stopwatch watch;
    session.run();
    speed.instructions = total_of(session.results).counters.warp_instructions;
    speed.per_second = std::max(speed.per_second, static_cast<f64>(speed.instructions) / watch.seconds());
  }
  return speed;
}

ExitStatus run(const Arguments& arguments) {
  // Bound by DRAM, by shared memory, by barriers, and by divergent arithmetic.
  const std::vector<std::string> workloads = arguments.operands.empty()
                                                 ? std::vector<std::string>{"saxpy", "sgemm", "reduction", "mandelbrot"}
                                                 : arguments.operands;
  const u64 runs = arguments.number("runs", 3, 1, 1000);
  SessionOptions options{.overrides = {.compiler = arguments.text("compiler"), .isa = arguments.text("isa")},
                         .jobs = arguments.jobs()};
  fmt::print("Millions of warp instructions a second, on {}\n\n", count_of(options.jobs, "host thread"));
  fmt::print("{:<11}{:<18}{:>14}{:>9}{:>12}\n", "GPU", "Workload", "Instructions", "timing", "functional");
  for (const std::string& gpu :
       arguments.has("gpu") ? std::vector{arguments.text("gpu")} : std::vector<std::string>{"a100", "mi100"}) {
    const GpuConfig config = load_config(gpu, arguments.list("set"));
    for (const std::string& workload : workloads) {
      options.timed = true;
      const Speed timing = measure(workload, config, options, runs);
      options.timed = false;
      const Speed functional = measure(workload, config, options, runs);
      fmt::print("{:<11}{:<18}{:>14}{:>9.2f}{:>12.2f}\n", config.name, workload, with_commas(timing.instructions),
                 timing.per_second / 1e6, functional.per_second / 1e6);
    }
  }
  return kSuccess;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "[LAUNCH.yaml|WORKLOAD...] [options]",
          "Measure the simulator's own speed in each mode",
          0,
          ~size_t{0},
          {gpu_option(),
           set_option(),
           isa_option(),
           compiler_option(),
           jobs_option(),
           {"runs", "N", "Take the best of this many runs; default 3"}},
          run};
}

}  // namespace heddle
