// The simulator inside Python's process. These are plain C functions, so that one build serves every version of Python.
// heddle/_binding.py calls them.
#include <atomic>

#include "sim/config/presets.hpp"
#include "sim/power/power_limit.hpp"
#include "sim/system/plugins.hpp"
#include "tools/launch/arguments.hpp"
#include "tools/launch/launch_step.hpp"
#include "tools/launch/stopwatch.hpp"
#include "tools/report/report.hpp"

namespace heddle {
namespace {

using Texts = std::vector<std::string>;

// One card, with its buffers and the code that has been loaded.
class HeldDevice {
 public:
  HeldDevice(const std::string& gpu, const Texts& set, const std::string& mode, u32 jobs, Cycles max_cycles)
      : options_{.mode = mode_named(mode),
                 .host = {jobs != 0 ? jobs : usable_host_threads()},
                 .max_cycles = max_cycles != 0 ? max_cycles : kNever},
        system_(load_config(gpu, set), options_,
                {.warn = [this](const std::string& warning) { warnings_.insert(warning); },
                 .progress =
                     [this](const std::string& /*kernel*/, f64 /*fraction_done*/) {
                       if (is_interrupted) throw std::runtime_error("the launch was interrupted");
                     }}) {}

  std::byte* allocate(const std::string& name, const std::string& type, u64 count, bool is_managed) {
    const std::optional<ElementType> element = element_type_named(type);
    if (!element) throw InputError("unknown type '{}'", type);
    return buffers_.allocate(name, *element, count, is_managed || system_.config.managed.buffers).elements.bytes.data();
  }

  void release(const std::string& name) { buffers_.release(name); }

  // The file has one step, and names this device's buffers. Gives the result as JSON, a zero, and what it printed.
  std::string launch(const std::string& path) {
    const std::string result = run(LaunchFile(path, system_.config, {}));
    return result + '\0' + std::exchange(printed_, {});
  }

  std::atomic<bool> is_interrupted = false;

 private:
  std::string run(const LaunchFile& file) {
    constexpr size_t kMostPrinted = 64 << 20;
    const Stopwatch watch;
    const GpuConfig& config = system_.config;
    const Binary binary = build_source(file, config);
    std::unique_ptr<Module>& module = modules_[binary.sources + file.root.optional("isa").scalar];
    warnings_.clear();
    if (!module) {
      module = load_code(file, binary, system_.cards.front(), true);
      warnings_.insert(binary.warnings.begin(), binary.warnings.end());
    }
    const Node& step = file.root.at("launches").items().at(0);
    Launch launch = read_launch(step, module->kernel(step.at("kernel").text()), file.parameters);
    launch.print = [this](std::string_view text) {
      if (printed_.size() < kMostPrinted) {
        printed_ += text;
      } else {
        warnings_.insert("what the kernel printed after 64 MiB is left out");
      }
    };
    for (const std::string& warning : set_arguments(launch, binary, step, file.parameters, buffers_))
      warnings_.insert(warning);
    system_.run({.launch = launch});
    const std::vector<LaunchResult> results = system_.log.take_results();
    if (const std::optional<std::string> warning = power_warning(results, config)) warnings_.insert(*warning);
    return json_report({.config = config,
                        .results = results,
                        .timed = options_.mode != Mode::Functional,
                        .sampled = options_.mode == Mode::Sampled,
                        .jobs = options_.host.threads,
                        .compiler = binary.compiler,
                        .assembler = module->assembler,
                        .kernel_hash = binary.sources,
                        .defines = file.compile_options().defines,
                        .warnings = {warnings_.begin(), warnings_.end()}},
                       {}, watch.seconds());
  }

  SystemOptions options_;
  std::set<std::string> warnings_;
  std::string printed_;
  System system_;
  Buffers buffers_{system_};
  std::map<std::string, std::unique_ptr<Module>> modules_;
};

// What a call gives, or why it failed. It lasts until this thread's next call.
struct Reply {
  ExitStatus status;
  const char* text;
  size_t bytes;
};

template <class Action>
const Reply* reply_of(const Action& action) {
  thread_local std::string text;
  thread_local Reply reply;
  reply.status = kSuccess;
  text.clear();
  const auto fail = [&](ExitStatus status, const std::exception& error) {
    reply.status = status;
    text = error.what();
  };
  try {
    action(text);
  } catch (const InputError& error) {
    fail(kBadInput, error);
  } catch (const KernelFault& fault) {
    fail(kKernelFault, fault);
  } catch (const std::exception& error) {
    fail(kCheckFailed, error);
  }
  reply.text = text.data();
  reply.bytes = text.size();
  return &reply;
}

HeldDevice& held(void* device) { return *static_cast<HeldDevice*>(device); }

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

const void* heddle_load_plugin(const char* path) {
  return reply_of([&](std::string& /*text*/) { load_plugin(path); });
}

const void* heddle_open(void** device, const char* gpu, const char* const* set, size_t keys, const char* mode, u32 jobs,
                        Cycles max_cycles) {
  return reply_of(
      [&](std::string& /*text*/) { *device = new HeldDevice(gpu, {set, set + keys}, mode, jobs, max_cycles); });
}

const void* heddle_close(void* device) {
  return reply_of([&](std::string& /*text*/) { delete &held(device); });
}

const void* heddle_allocate(void* device, void** memory, const char* name, const char* type, u64 count,
                            bool is_managed) {
  return reply_of([&](std::string& /*text*/) { *memory = held(device).allocate(name, type, count, is_managed); });
}

const void* heddle_release(void* device, const char* name) {
  return reply_of([&](std::string& /*text*/) { held(device).release(name); });
}

const void* heddle_launch(void* device, const char* path) {
  return reply_of([&](std::string& text) { text = held(device).launch(path); });
}

// Ends a launch that another thread is running.
const void* heddle_interrupt(void* device) {
  return reply_of([&](std::string& /*text*/) { held(device).is_interrupted = true; });
}
}
#pragma GCC visibility pop

}  // namespace heddle
