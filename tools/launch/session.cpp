#include "tools/launch/session.hpp"

#include "isa/support/inputs.hpp"
#include "isa/support/text.hpp"
#include "sim/power/power_limit.hpp"
#include "tools/launch/arguments.hpp"
#include "tools/launch/contents.hpp"
#include "tools/launch/endless_loop.hpp"
#include "tools/launch/launch_step.hpp"

namespace heddle {
namespace {

constexpr u64 kMostRepeats = 1'000'000'000;

SystemOptions system_options(const SessionOptions& options) {
  const Mode timed = options.sampled ? Mode::Sampled : Mode::Timing;
  return {.mode = options.timed ? timed : Mode::Functional,
          .host = {options.jobs, options.longest_window},
          .max_cycles = options.max_cycles,
          .has_cold_caches = options.cold_caches,
          .allows_stray_loads = options.allows_stray_loads};
}

u64 repeats_of(const Node& step, const Parameters& parameters, u64 otherwise) {
  const Node* repeat = step.find("repeat");
  return repeat != nullptr ? parameters.whole_number(*repeat, 0, kMostRepeats) : otherwise;
}

bool any_nonzero(const Elements& elements) {
  for (u64 index = 0; index < elements.count(); ++index) {
    if (elements.at(index) != 0) return true;
  }
  return false;
}

}  // namespace

Session::Session(const fs::path& path, const GpuConfig& config, SessionOptions session_options)
    : options(std::move(session_options)),
      file(path, config, options.overrides),
      system(config, system_options(options),
             {.warn = [this](const std::string& warning) { warnings.insert(warning); }, .progress = options.progress}),
      device(system.cards.front()),
      binary(build_source(file, config, options.compile)),
      module(load_code(file, binary, device, options.simulated, options.prefers_ptx)),
      buffers(file, *module, system),
      results(system.log.results) {
  for (const fs::path& input : binary.inputs) note_input(input);
  warnings.insert(binary.warnings.begin(), binary.warnings.end());
  for (const std::string& warning : file.warnings()) warnings.insert(warning);
  run_steps(file.root.at("launches"), file.parameters, false);
}

void Session::run(StepObserver* observer) {
  observer_ = observer;
  run_steps(file.root.at("launches"), file.parameters, true);
  wait();
  if (const std::optional<std::string> warning = power_warning(results, device.config())) warnings.insert(*warning);
}

void Session::run_steps(const Node& steps, const Parameters& parameters, bool for_real) {
  if (steps.items().empty()) steps.fail("launches is empty");
  const bool more_follow = steps_follow_;
  for (const Node& step : steps.items()) {
    const auto uses_memory = [&](const Node& later) {
      return later.find("swap") == nullptr && repeats_of(later, parameters, 1) != 0;
    };
    steps_follow_ = more_follow || std::any_of(&step + 1, &steps.items().back() + 1, uses_memory);
    if (step.find("launches") != nullptr) {
      run_loop(step, parameters, for_real);
    } else if (step.find("fill") != nullptr) {
      run_fill(step, parameters, for_real);
    } else if (step.find("swap") != nullptr) {
      run_swap(step, for_real);
    } else {
      run_launch(step, parameters, for_real);
    }
  }
  steps_follow_ = more_follow;
}

void Session::run_launch(const Node& step, const Parameters& parameters, bool for_real) {
  constexpr u64 kMostStreams = 1024;
  step.allow_only(
      {"kernel", "grid", "block", "cluster", "args", "shared_bytes", "repeat", "stream", "launches", "fill", "swap"});
  const Node& name = step.at("kernel");
  const Kernel& kernel =
      *name.blame([&] { return options.simulated ? &module->kernel(name.text()) : &module->outline(name.text()); });
  sources_.note(kernel);
  Launch launch = read_launch(step, kernel, parameters);
  if (options.print && !options.sampled) launch.print = options.print;
  for (const std::string& warning : set_arguments(launch, binary, step, parameters, buffers)) warnings.insert(warning);
  const u32 stream = step.find("stream") != nullptr ? parameters.whole_number(step.at("stream"), 0, kMostStreams) : 0;
  if (options.simulated) step.blame([&] { return system.admit(launch); });

  for (u64 left = repeats_of(step, parameters, 1); for_real && left > 0; --left) {
    if (options.selects && !options.selects(launches_met_++, launch)) continue;
    const auto tell_observer = [this](size_t /*number*/, bool /*is_timed*/, const Launch& started, LaunchOptions& how) {
      if (observer_ != nullptr) observer_->launching(started, how);
    };
    if (options.simulated) {
      enqueue({.launch = launch, .needs_output = steps_follow_ || left > 1, .starting = tell_observer}, stream);
    } else {
      LaunchOptions unused;
      tell_observer(0, false, launch, unused);
    }
  }
}

// As in CUDA, the default stream waits for all others, and they for it.
void Session::enqueue(LaunchRequest request, u32 stream) {
  constexpr size_t kMostPending = 4096;
  if (stream == 0 || pending_ == kMostPending) wait();
  Op& last = last_in_stream_[stream];
  last = system.launch(std::move(request), {stream, {last}});
  ++pending_;
  if (stream == 0) wait();
}

void Session::wait() {
  if (std::exchange(pending_, 0) != 0) system.wait();
  last_in_stream_.clear();
}

void Session::run_loop(const Node& step, const Parameters& parameters, bool for_real) {
  step.allow_only({"repeat", "index", "while_nonzero", "launches"});
  const Node* flag = step.find("while_nonzero");
  const Node* index = step.find("index");
  if (flag == nullptr && step.find("repeat") == nullptr) step.fail("a loop needs repeat, while_nonzero, or both");
  if (index != nullptr && parameters.has(index->text()))
    index->fail(fmt::format("'{}' is already a parameter or an index", index->scalar));
  if (flag != nullptr && !options.simulated) flag->fail("only the simulator can say when this loop ends");
  const u64 trips = repeats_of(step, parameters, kMostRepeats);
  Parameters inner = parameters;
  const bool ends_by_memory_alone = step.find("repeat") == nullptr && index == nullptr;
  EndlessLoopCheck endless;
  const bool more_follow = steps_follow_;
  for (u64 trip = 0; trip < trips; ++trip) {
    steps_follow_ = more_follow || flag != nullptr || trip + 1 < trips;
    if (index != nullptr) inner.define(index->scalar, static_cast<f64>(trip));
    run_steps(step.at("launches"), inner, for_real);
    if (flag != nullptr) wait();
    const bool goes_on = flag == nullptr || any_nonzero(buffers.named(flag->text(), *flag).elements);
    if (!for_real || !goes_on) return;
    if (ends_by_memory_alone && endless.has_repeated(trip + 1, device.memory(), buffers)) {
      throw KernelFault(
          fmt::format("{}: this loop never ends: after {}, memory is as it was before, and '{}' is still nonzero; "
                      "clear it in each trip with a fill step, or bound the loop with repeat",
                      step.location, count_of(trip + 1, "trip"), flag->scalar));
    }
  }
  if (flag != nullptr && for_real)
    warnings.insert(fmt::format("{}: the loop stopped after {} with '{}' still nonzero", step.location,
                                count_of(trips, "trip"), flag->scalar));
}

void Session::run_fill(const Node& step, const Parameters& parameters, bool for_real) {
  step.allow_only({"fill"});
  wait();
  for (const Node& entry : step.at("fill").entries()) {
    const Buffer& buffer = buffers.named(entry.key, entry);
    const u64 bits = parameters.bits(entry, buffer.elements.type);
    if (for_real && observer_ != nullptr) observer_->filling(buffer, bits);
    if (for_real) fill(buffer.elements, bits);
  }
}

void Session::run_swap(const Node& step, bool for_real) {
  step.allow_only({"swap"});
  const std::vector<Node>& names = step.at("swap").items();
  if (names.size() != 2) step.fail("swap takes two buffers");
  Buffer& first = buffers.named(names[0].text(), step);
  Buffer& second = buffers.named(names[1].text(), step);
  if (first.elements.type != second.elements.type) step.fail("swapped buffers must have the same type");
  if (for_real) std::swap(first, second);
}

}  // namespace heddle
