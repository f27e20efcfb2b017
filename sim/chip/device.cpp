#include "sim/chip/device.hpp"

#include "isa/execute/cluster.hpp"
#include "isa/execute/deadlock.hpp"
#include "isa/execute/functional.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "sim/chip/dispatcher.hpp"

namespace heddle {

struct Device::Running {
  Running(const GpuConfig& config, Chip& chip, DispatchCommons& commons, Queued of_queued, Cycles time, u64 of_tag)
      : queued(std::move(of_queued)),
        start(time),
        tag(of_tag),
        dispatcher(config, chip, commons, queued.launch, *queued.blocks, queued.result.occupancy,
                   queued.options.profile, time) {}

  Queued queued;
  Cycles start;
  u64 tag;
  Dispatcher dispatcher;
};

struct Device::Busy {
  explicit Busy(const GpuConfig& config) : commons(config) {}

  DispatchCommons commons;
  DeadlockDetector detector;
  u64 windows = 0;
  std::vector<BlockEnd> ended_blocks;
  Counters unclaimed;  // Taken from the chip, but given to no launch yet.
};

Device::Device(GpuConfig config, u32 host_threads)
    : config_(std::move(config)),
      memory_(config_.dram.size, config_.target().pointer_bytes()),
      workers_(std::make_shared<Workers>(host_threads)),
      links_(config_.system.cards > 1 ? std::make_shared<Links>(config_) : nullptr) {}

Device::Device(Device& first, u32 card)
    : config_(first.config_),
      memory_(config_.dram.size, first.memory_, card),
      workers_(first.workers_),
      links_(first.links_) {}

Device::~Device() = default;

LaunchResult Device::outline(const Launch& launch) const {
  const Kernel& kernel = *launch.kernel;
  return {kernel.name,
          kernel.isa,
          launch.grid,
          launch.block,
          kernel.resources,
          launch.shared_bytes(),
          occupancy_of(launch, config_),
          false,
          kernel.warp_size};
}

Device::Queued Device::prepare(Launch launch, LaunchOptions options, std::shared_ptr<BlockSource> blocks) {
  LaunchResult result = outline(launch);
  result.timed = options.timed;
  launch.clock_mhz = config_.core_mhz;
  launch.cores = config_.chip.processors();
  launch.independent_threads = config_.core.divergence == "independent";
  if (volume(launch.cluster) > 1 || launch.kernel->has_cluster_barrier) launch.clusters = std::make_shared<Clusters>();
  launch.upload_arguments(memory_);
  if (!blocks) blocks = std::make_unique<BlockRange>(0, volume(launch.grid));
  return {std::move(launch), std::move(options), std::move(blocks), std::move(result)};
}

LaunchResult Device::finish(Queued& queued) {
  queued.result.counters.lane_slots = queued.result.counters.vector_instructions * queued.result.warp_size;
  if (const auto& host = queued.launch.kernel->host) host->end_launch(queued.launch.print);
  memory_.release(queued.launch.arguments_address);
  return std::move(queued.result);
}

void Device::enqueue(Launch launch, LaunchOptions options, std::shared_ptr<BlockSource> blocks) {
  queue_.push_back(prepare(std::move(launch), std::move(options), std::move(blocks)));
}

LaunchResult Device::run_aside(Launch launch, LaunchOptions options, std::shared_ptr<BlockSource> blocks) {
  options.timed = false;
  return run_functional(prepare(std::move(launch), std::move(options), std::move(blocks)));
}

std::vector<LaunchResult> Device::run(Cycles limit) {
  std::vector<LaunchResult> results;
  while (!running_.empty() || !queue_.empty()) {
    if (!running_.empty()) {
      std::vector<Ended> ended = run_started(limit);
      if (ended.empty()) break;
      for (Ended& one : ended) results.push_back(std::move(one.result));
      continue;
    }
    Queued queued = std::move(queue_.front());
    queue_.pop_front();
    if (queued.options.timed) {
      start(std::move(queued), last_launch_end_, 0);
    } else {
      results.push_back(run_functional(std::move(queued)));
    }
  }
  return results;
}

Cycles Device::now() const { return running_.empty() ? last_launch_end_ : chip_->next_time(); }
u64 Device::memory_version() const { return chip_ ? chip_->memory_version() : 0; }

void Device::note_outside_change() {
  if (chip_) chip_->note_outside_change();
}

u64 Device::finished_blocks() const { return running_.empty() ? 0 : running_.front().dispatcher.finished_blocks(); }

LaunchResult Device::run_functional(Queued queued) {
  const InstructionCounts counts =
      heddle::run_functional(queued.launch, *queued.blocks, memory_, *workers_,
                             {queued.result.occupancy.blocks_per_core, queued.options.max_cycles,
                              queued.options.progress, queued.options.observer});
  queued.result.counters = {counts.warp_instructions, counts.vector_instructions, counts.thread_instructions};
  return finish(queued);
}

void Device::start(Launch launch, LaunchOptions options, Cycles time, u64 tag) {
  start(prepare(std::move(launch), std::move(options), nullptr), time, tag);
}

// The first launch on an idle chip decides how the L1 is split, and empties it.
void Device::start(Queued queued, Cycles time, u64 tag) {
  if (!chip_) chip_ = std::make_unique<Chip>(config_, memory_, *workers_, links_.get());
  if (running_.empty()) {
    busy_ = std::make_unique<Busy>(config_);
    chip_->begin_launch(queued.result.occupancy.shared_bytes_in_use, queued.result.warp_size);
  }
  running_.emplace_back(config_, *chip_, busy_->commons, std::move(queued), time, tag);
  for (Running& running : running_) running.queued.result.overlapped |= running_.size() > 1;
}

std::vector<Device::Ended> Device::run_started(Cycles limit) {
  constexpr u64 kWindowsBetweenChecks = 32;
  std::vector<Ended> ended;
  while (!running_.empty()) {
    for (auto running = running_.begin(); running != running_.end();) {
      const Cycles end = running->dispatcher.end();
      if (end == kNever) {
        ++running;
        continue;
      }
      check_length(*running, end);
      last_launch_end_ = std::max(last_launch_end_, end);
      running->queued.result.cycles = end - running->start;
      running->queued.result.counters = take_counters(*running);
      ended.push_back({running->tag, end, finish(running->queued)});
      running = running_.erase(running);
    }
    if (!ended.empty()) break;
    const Cycles start = chip_->next_time();
    try {
      if (++busy_->windows % kWindowsBetweenChecks == 0) check_progress();
    } catch (const KernelFault&) {
      if (!may_be_freed || !may_be_freed()) throw;
    }
    if (start == kNever) {
      // The detector reports a deadlock when it has seen it twice.
      check_progress();
      check_progress();
      throw std::logic_error("the simulation has stopped with warps still running, which is a bug in Heddle");
    }
    if (start >= limit) break;
    check_length(running_.front(), start);
    run_window(start);
  }
  return ended;
}

void Device::run_window(Cycles start) {
  std::vector<BlockEnd>& blocks = busy_->ended_blocks;
  blocks.clear();
  chip_->run_window(start, blocks);
  std::ranges::stable_sort(blocks, {}, &BlockEnd::time);
  for (const BlockEnd& block : blocks) {
    for (Running& running : running_) {
      if (&running.queued.launch == block.launch) running.dispatcher.block_ended(block);
    }
    for (Running& running : running_) running.dispatcher.offer(block.core, block.time);
  }
}

// The chip counts for all its launches together, so one that ends beside others gets the share of its instructions.
Counters Device::take_counters(const Running& running) {
  Counters& unclaimed = busy_->unclaimed += chip_->counters();
  chip_->clear_counters();
  const Counters taken = running_.size() == 1
                             ? unclaimed
                             : unclaimed.scaled(static_cast<f64>(running.dispatcher.finished_work()) /
                                                static_cast<f64>(std::max<u64>(unclaimed.warp_instructions, 1)));
  unclaimed = unclaimed - taken;
  return taken;
}

void Device::check_length(const Running& running, Cycles time) {
  const Queued& queued = running.queued;
  if (time - std::min(time, running.start) <= queued.options.max_cycles) return;
  throw KernelFault(
      fmt::format("{}: still running after {}, the limit set by --max-cycles; {} of {} had finished",
                  queued.result.kernel, count_of(queued.options.max_cycles, "cycle"),
                  with_commas(running.dispatcher.finished_blocks()), count_of(volume(queued.launch.grid), "block")),
      FaultCause::CycleLimit);
}

void Device::check_progress() {
  const Running& oldest = running_.front();
  if (oldest.queued.options.progress) oldest.queued.options.progress(oldest.dispatcher.finished_blocks());
  std::vector<Block*> blocks;
  if (std::ranges::all_of(chip_->cores, [&](Core* core) { return core->list_blocks(blocks); }))
    busy_->detector.check(blocks, chip_->memory_version(), oldest.queued.blocks->remaining());
}

}  // namespace heddle
