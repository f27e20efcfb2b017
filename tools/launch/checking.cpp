#include "tools/launch/checking.hpp"

#include "isa/check/checker.hpp"

namespace heddle {
namespace {

class CheckedSteps final : public StepObserver {
 public:
  explicit CheckedSteps(Session& session) : memory_(session.device.memory()) {
    for (const std::string& name : session.buffers.names()) {
      const Buffer& buffer = session.buffers.at(name);
      if (buffer.is_uninitialised) checker.set_written(*memory_.find(buffer.address), false);
    }
  }

  void launching(const Launch& /*launch*/, LaunchOptions& options) override { options.observer = &checker; }
  void filling(const Buffer& buffer, u64 /*bits*/) override {
    checker.set_written(*memory_.find(buffer.address), true);
  }

  Checker checker;

 private:
  const DeviceMemory& memory_;
};

}  // namespace

std::vector<Finding> find_bugs(const fs::path& launch_file, const GpuConfig& config, SessionOptions options) {
  options.jobs = 1;
  options.timed = options.sampled = false;
  options.print = {};
  options.prefers_ptx = true;
  options.compile = [compile = options.compile](const fs::path& file, const Target& target, CompileOptions how) {
    how.bounds_shared_arrays = true;
    return compile(file, target, how);
  };
  Session session(launch_file, config, options);
  CheckedSteps steps(session);
  try {
    session.run(&steps);
  } catch (const KernelFault&) {
    if (steps.checker.findings().empty()) throw;
  }
  return steps.checker.findings();
}

}  // namespace heddle
