#include "sim/system/system.hpp"

#include "isa/check/checker.hpp"
#include "isa/execute/device_heap.hpp"
#include "isa/execute/stray_loads.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "sim/sampling/repeated_launches.hpp"

namespace heddle {
namespace {

std::deque<Device> cards_of(const GpuConfig& config, const SystemOptions& options) {
  std::deque<Device> cards;
  cards.emplace_back(config, options.checks ? HostOptions{} : options.host);
  while (cards.size() < config.system.cards) cards.emplace_back(cards.front(), cards.size());
  return cards;
}

// A launch that is sampled or has cold caches needs the chip to itself, and without a copy engine so does a copy.
u32 launches_at_once(const GpuConfig& config, const SystemOptions& options) {
  const bool is_alone = options.mode == Mode::Sampled || options.has_cold_caches || config.pcie.copy_engines == 0;
  return is_alone ? 1 : config.dispatch.max_launches;
}

}  // namespace

Mode mode_named(const std::string& name) {
  if (name == "functional") return Mode::Functional;
  return name == "sampled" ? Mode::Sampled : Mode::Timing;
}

System::System(const GpuConfig& of_config, const SystemOptions& options, SystemHooks hooks)
    : cards(cards_of(of_config, options)),
      config(cards.front().config()),
      schedule(cards, launches_at_once(config, options), hooks.threads),
      log(hooks.warn),
      options_(options),
      hooks_(std::move(hooks)) {
  if (options.checks) checker = std::make_shared<Checker>();
  if (options.allows_stray_loads) stray_loads_ = std::make_shared<StrayLoads>();
  for (Device& card : cards) {
    heaps_.push_back(std::make_shared<DeviceHeap>(card.memory()));
    samplers_.push_back(std::make_shared<RepeatedLaunches>(card));
  }
  if (config.target().writes_exec_mask() && config.core.divergence != "exec_mask")
    hooks_.warn(fmt::format("core.divergence is {}, but {} code writes its own EXEC mask, so it runs as exec_mask",
                            config.core.divergence, config.chip.target));
  schedule.launch_ended = [this](u64 tag, LaunchResult result) {
    end_launch(numbers_.extract(tag).mapped(), std::move(result));
  };
  schedule.faulted = [this](const std::exception& error) {
    fault_ = std::current_exception();
    if (hooks_.faulted) hooks_.faulted(error);
  };
}

bool System::are_linked(u32 first, u32 second) const {
  return first != second && cards[0].links()->join(first, second);
}

LaunchResult System::admit(const Launch& launch) const {
  if (!launch.kernel->fallback.empty()) hooks_.warn("running PTX, because in SASS " + launch.kernel->fallback);
  return cards.front().outline(launch);
}

Op System::launch(LaunchRequest request, const Turn& turn) {
  if (hooks_.work_added) hooks_.work_added();
  follow_host();
  const size_t number = log.add_launch(admit(request.launch));
  Operation operation{.engine = Engine::Compute, .card = turn.card};
  operation.begin = [this, number, where = Turn{turn.stream, {}, turn.card, turn.is_in_graph},
                     kept = std::move(request)](Operation& op) { return begin_launch(op, kept, number, where); };
  operation.finish = [this, number, stream = turn.stream](const Operation& op) {
    log.add_span({Work::Kernel, stream, op.start, op.end, 0, number, op.card});
  };
  return submit(std::move(operation), turn);
}

Op System::submit(Operation operation, const Turn& turn) {
  if (turn.is_in_graph) return schedule.add(std::move(operation), turn);
  const f64 overhead_us = options_.has_host_program ? config.dispatch.host_overhead_us : 0;
  operation.ready = schedule.host_time_after(overhead_us);
  Op op = schedule.add(std::move(operation), turn);
  schedule.spend(overhead_us);
  return op;
}

// One that is not timed takes as long as the shortest launch, so that a program which divides by its time still can.
Cycles System::begin_launch(Operation& op, const LaunchRequest& request, size_t number, const Turn& turn) {
  Launch launch = request.launch;
  launch.heap = &heap(op.card);
  launch.stray_loads = stray_loads_.get();
  const Mode mode = request.may_be_timed ? options_.mode : Mode::Functional;
  LaunchOptions options{.max_cycles = options_.max_cycles, .observer = checker.get()};
  options.lists_cores = mode == Mode::Timing && number < kMostLaunchesWithCores;
  options.has_cold_caches = options_.has_cold_caches;
  options.is_in_graph = turn.is_in_graph;
  options.number = number;
  options.stream = turn.stream;
  if (hooks_.progress) {
    options.progress = [this, name = launch.kernel->name, all = volume(launch.grid)](u64 blocks) {
      hooks_.progress(name, static_cast<f64>(blocks) / static_cast<f64>(all));
    };
  }
  if (request.starting) request.starting(number, mode != Mode::Functional, request.launch, options);

  Device& card = cards[op.card];
  if (mode == Mode::Timing) {
    numbers_[std::bit_cast<u64>(&op)] = number;
    has_untaken_touches_ = true;
    card.start(launch, options, Time(op.start), std::bit_cast<u64>(&op));
    return kNever;
  }
  LaunchResult result = run_at_once(card, mode, launch, options, request.needs_output);
  const Cycles duration = result.timed ? result.cycles : config.dispatch.start_cycles + config.dispatch.latency;
  end_launch(number, std::move(result));
  return duration;
}

// Neither mode follows faults as they happen. The pages that the launch touched are brought afterwards, and a sampled
// launch is charged for them as if its warps had waited throughout.
LaunchResult System::run_at_once(Device& card, Mode mode, const Launch& launch, const LaunchOptions& options,
                                 bool needs_output) {
  if (std::exchange(has_untaken_touches_, false)) managed().forget_touches();
  managed().takes_faults = false;
  RepeatedLaunches& sampler = *samplers_[card.memory().card()];
  LaunchResult result = mode == Mode::Sampled ? sampler.estimate(launch, options, needs_output || !managed().empty())
                                              : card.run_untimed(launch, options);
  managed().takes_faults = true;
  const Migration moved = managed().follow_kernel(card.memory().card());
  if (!result.timed || moved.faults == 0) return result;
  // A batch has about as many faults as the chip has warps that touch different pages, which is some dozens.
  const u64 batches = divide_up<u64>(moved.faults, std::max(config.managed.batch_faults / 8, 1U));
  const Cycles cycles = cycles_to_migrate(moved, batches, config);
  count_migration(moved, cycles, result.counters);
  result.cycles += cycles;
  if (moved.bytes_out != 0)
    hooks_.warn("sampling brings each managed page once in a launch, though some were evicted; --mode timing is exact");
  return result;
}

void System::end_launch(size_t number, LaunchResult result) {
  if (hooks_.launch_ended) hooks_.launch_ended();
  if (stray_loads_) {
    for (const std::string& warning : stray_loads_->take_warnings()) hooks_.warn(warning);
  }
  log.end_launch(number, std::move(result));
}

void System::run(LaunchRequest request) {
  schedule.wait({launch(std::move(request), {})});
  if (fault_) std::rethrow_exception(fault_);
}

void System::wait() {
  schedule.wait_for_all();
  if (fault_) std::rethrow_exception(fault_);
}

void System::finish() {
  if (const u64 left = schedule.drain(); left != 0 && !schedule.has_faulted())
    hooks_.warn(
        fmt::format("the program ended with {} unfinished, which the report leaves out", count_of(left, "operation")));
  follow_host();
  note_links();
}

void System::note_links() {
  if (const CardLinks* links = cards[0].links()) log.trace.links = links->uses;
}

}  // namespace heddle
