// One run of a launch file on a system of its own.
#pragma once

#include <set>

#include "sim/system/system.hpp"
#include "tools/launch/buffers.hpp"
#include "tools/launch/sources.hpp"

namespace heddle {

struct SessionOptions {
  Overrides overrides{};
  u32 jobs = 1;
  bool timed = true;
  Cycles max_cycles = kNever;
  std::function<void(const std::string& kernel, f64 fraction_done)> progress{};
  Printer print{};
  bool simulated = true;  // If not, the steps are only shown to an observer, and kernels are not decoded.
  bool sampled = false;   // With `timed`. The last launch's output is then incomplete, and nothing is printed.
  Cycles longest_window = kNever;
  bool cold_caches = false;
  bool allows_stray_loads = false;
  // Is asked before each launch, counted from 0. It may change the launch, which runs only if it gives true.
  std::function<bool(size_t number, Launch&)> selects{};
  Compile compile = build;  // Only for the file's own source, and not for a reference's.
  bool prefers_ptx = false;
};

// Is told of each step before it happens.
class StepObserver {
 public:
  virtual ~StepObserver() = default;
  virtual void launching(const Launch& launch, LaunchOptions& options) = 0;
  virtual void filling(const Buffer& buffer, u64 bits) = 0;
};

class Session {
 public:
  // Compiles the source, fills the buffers, and checks every step before any runs.
  Session(const fs::path& path, const GpuConfig& config, SessionOptions session_options);

  void run(StepObserver* observer = nullptr);

  const SessionOptions options;
  const LaunchFile file;
  std::set<std::string> warnings;
  System system;
  Device& device;  // The first card.
  const Binary binary;
  const std::unique_ptr<Module> module;
  Buffers buffers;
  const std::vector<LaunchResult>& results;

 private:
  // Without `for_real`, these check a step and change nothing.
  void run_steps(const Node& steps, const Parameters& parameters, bool for_real);
  void run_launch(const Node& step, const Parameters& parameters, bool for_real);
  void run_loop(const Node& step, const Parameters& parameters, bool for_real);
  void run_fill(const Node& step, const Parameters& parameters, bool for_real);
  void run_swap(const Node& step, bool for_real);
  void enqueue(LaunchRequest request, u32 stream);
  void wait();

  std::map<u32, Op> last_in_stream_;
  size_t pending_ = 0;
  QuotedSources sources_;
  StepObserver* observer_ = nullptr;
  size_t launches_met_ = 0;
  bool steps_follow_ = false;  // The step that is running is not the last.
};

}  // namespace heddle
