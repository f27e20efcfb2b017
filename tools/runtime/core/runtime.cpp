#include "tools/runtime/core/runtime.hpp"

#include "isa/check/checker.hpp"
#include "isa/support/text.hpp"
#include "sim/chip/occupancy.hpp"
#include "tools/report/ranges.hpp"
#include "tools/runtime/core/annotations.hpp"

namespace heddle::runtime {
namespace {

Runtime* the_runtime = nullptr;

SystemOptions system_options(const ProgramSettings& settings, const GpuConfig& config) {
  return {.mode = mode_named(settings.mode),
          .host = {settings.jobs},
          .max_cycles = settings.max_cycles,
          .checks = settings.check,
          .has_host_program = true,
          .has_cold_caches = settings.cold_caches,
          .copies_need_peer_access = config.target().is_nvidia(),
          .allows_stray_loads = settings.allows_stray_loads};
}

// After the program's own destructors.
[[gnu::destructor]] void end_of_program() {
  if (the_runtime == nullptr || !the_runtime->log.is_own()) return;
  const Call call;
  try {
    the_runtime->close();
  } catch (const std::exception& error) {
    say_once(error.what());
  }
}

}  // namespace

bool Runtime::exists() { return the_runtime != nullptr; }

Runtime& Runtime::get() {
  if (the_runtime == nullptr) the_runtime = new Runtime(Machine::get());
  return *the_runtime;
}

Runtime::Runtime(const Machine& machine)
    : settings(machine.settings),
      visible_cards(machine.visible_cards()),
      config(machine.config_of(visible_cards)),
      system(config, system_options(settings, config), hooks()),
      log(settings, system, machine.exec_folder),
      choice_(settings.timed),
      progress_(settings.mode == "timing") {}

SystemHooks Runtime::hooks() {
  return {.warn = [](const std::string& warning) { say_once("warning: " + warning); },
          .progress = [this](const std::string& kernel, f64 done) { progress_.show(kernel, done); },
          .work_added = [this] { log.open(); },
          .launch_ended = [this] { progress_.clear(); },
          .faulted =
              [this](const std::exception& error) {
                progress_.clear();
                const auto* const of_kernel = dynamic_cast<const KernelFault*>(&error);
                fault_cause = of_kernel != nullptr ? of_kernel->cause : FaultCause::Other;
                log.fail(of_kernel != nullptr ? kKernelFault : kBadInput, error.what());
              },
          .threads = &threads};
}

// Programs get away with passing the end of an allocation a little, for real ones are rounded up.
Address Runtime::allocate(const std::string& name, u64 bytes, u32 card) {
  constexpr u64 kGranule = 256;
  DeviceMemory& memory = system.memory(card);
  const Address base = memory.allocate(name, settings.check ? bytes : std::max(bytes, round_up(bytes, kGranule)));
  if (system.checker) system.checker->set_written(*memory.find(base), false);
  return base;
}

void Runtime::release(Address base) {
  if (system.checker) system.checker->set_written(*memory().find(base), true);
  system.managed().release(base);
  memory().release(base);
}

u32 Runtime::largest_block(const Kernel& kernel) const {
  const u32 own_limit = kernel.resources.max_threads;
  Launch launch;
  launch.kernel = &kernel;
  for (u32 size = std::min(config.core.max_block_threads, own_limit != 0 ? own_limit : ~0U); size > 0;
       size = (size - 1) / kernel.warp_size * kernel.warp_size) {
    launch.block = {size, 1, 1};
    try {
      occupancy_of(launch, config);
      return size;
    } catch (const InputError&) {
      continue;
    }
  }
  return 0;
}

Op Runtime::launch(Launch launch, std::vector<std::shared_ptr<void>> owners, const Turn& turn) {
  const Kernel& kernel = *launch.kernel;
  // A launch that is refused must not be counted.
  system.admit(launch);
  log.note_sources(kernel);
  launch.print = [this](std::string_view text) {
    progress_.clear();
    std::fwrite(text.data(), 1, text.size(), stdout);
  };
  // The reports quote the code.
  if (log.recording || system.checker) recorded_owners_.insert(owners.at(0));
  LaunchRequest request{.launch = std::move(launch), .owners = std::move(owners)};
  const bool is_stopping = settings.stop_after != 0 && chosen_launches_ == settings.stop_after;
  const bool is_chosen = choice_.includes(kernel.name, kernel.symbol) && !is_stopping;
  const bool is_last = is_chosen && ++chosen_launches_ == settings.stop_after;
  request.may_be_timed = is_chosen;
  request.needs_output = !is_last;
  request.starting = [this](size_t number, bool is_timed, const Launch& started, LaunchOptions& options) {
    if (log.recording && is_timed) log.recording->record(number, started, options);
  };
  program_ranges().note_launch(system.log.launches());
  Op op = system.launch(std::move(request), turn);
  if (settings.stop_after == 0 || is_stopping) return op;
  while (!launches_.empty() && launches_.front()->is_done) launches_.pop_front();
  launches_.push_back(op);
  if (is_last) stop_after_launches(turn.card);
  return op;
}

// The program goes on only if a launch has faulted, or waits for something that the host has yet to do. Its exit
// handlers are not run, for it is in the middle of a call.
void Runtime::stop_after_launches(u32 card) {
  const auto stop = [this](const Operation& /*op*/) {
    system.note_links();
    try {
      log.close();
    } catch (const std::exception& error) {
      say_once(error.what());
    }
    std::fflush(stdout);
    std::_Exit(0);
  };
  system.schedule.add({.finish = stop}, {.after = {launches_.begin(), launches_.end()}, .card = card});
  system.schedule.catch_up();
}

void Runtime::close() {
  system.finish();
  for (const std::string& unused : system.log.launches() == 0 ? std::vector<std::string>{} : choice_.unused())
    say_once(fmt::format("warning: --time {} matches no launch", unused));
  if (chosen_launches_ < settings.stop_after && !system.schedule.has_faulted())
    say_once(fmt::format("warning: the program ended after {} of the {} launches that --stop-after waits for",
                         with_commas(chosen_launches_), with_commas(settings.stop_after)));
  log.close();
}

}  // namespace heddle::runtime
