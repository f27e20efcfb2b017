#include "isa/execute/functional.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <numeric>
#include <utility>

#include "isa/execute/deadlock.hpp"
#include "isa/execute/observer.hpp"
#include "isa/execute/undo_log.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle {
namespace {

// Instructions that a warp may run before stores commit.
constexpr u64 kQuantum = 4096;

// What it takes to report on blocks, and to undo them.
struct Trial {
  UndoLog undo;
  bool lists_blocks;
  std::vector<Touches> touches{};     // By core, if they are wanted.
  std::map<u64, u64> instructions{};  // By block.
  u64 late_lanes = 0;
  u64 longest_warp = 0;
};

// Runs the blocks of one core.
class Runner {
 public:
  Runner(const Launch& launch, const DeviceMemory& memory, u32 core, Observer* observer)
      : port(memory), launch_(launch), core_(core), observer_(observer) {
    if (observer != nullptr) port.bulk = &bulk_;
  }

  size_t blocks() const { return residents_.size(); }
  void assign(u64 number) { residents_.push_back({.number = number}); }

  void list_blocks(std::vector<Block*>& into) const {
    for (const Resident& resident : residents_) into.push_back(resident.block.get());
  }

  // A block gets its storage only when it first runs, so short blocks all reuse one that is in the host's cache.
  void run_round(u64 max_instructions) {
    thread_local std::unique_ptr<Block> spare;
    for (Resident& resident : residents_) {
      if (!resident.block) {
        resident.block = spare ? std::move(spare) : std::make_unique<Block>();
        resident.block->start(launch_, resident.number, core_, port);
        resident.executed.assign(resident.block->warps.size(), 0);
        if (observer_ != nullptr) observer_->begin_block(*resident.block);
      }
      run_block(resident, max_instructions);
      if (resident.block->live_warps != 0) continue;
      spare = std::move(resident.block);
      longest_warp = std::max(longest_warp, std::ranges::max(resident.executed));
      if (lists_ended) ended.emplace(resident.number, std::reduce(resident.executed.begin(), resident.executed.end()));
    }
    finished += std::erase_if(residents_, [](const Resident& resident) { return !resident.block; });
  }

  Port port;
  InstructionCounts counts;
  u64 finished = 0;
  u64 longest_warp = 0;
  bool lists_ended = false;
  std::map<u64, u64> ended;  // The instructions of each block.

 private:
  struct Resident {
    u64 number = 0;
    std::unique_ptr<Block> block{};
    std::vector<u64> executed{};  // By each warp.
  };

  void run_block(Resident& resident, u64 max_instructions) {
    Block& block = *resident.block;
    until_.clear();
    for (const u64 executed : resident.executed) until_.push_back(executed + kQuantum);
    do {
      block.released_warps = false;
      if (observer_ == nullptr) {
        run_in_gangs(block.warps, resident.executed, until_, counts);
      } else {
        for (Warp& warp : block.warps) run_observed(warp, resident.executed[warp.index], until_[warp.index]);
      }
    } while (block.released_warps);
    const auto over =
        std::ranges::find_if(resident.executed, [&](u64 executed) { return executed > max_instructions; });
    if (over == resident.executed.end()) return;
    throw KernelFault(fmt::format("{}: warp {} of block {} ran more than {}, the limit set by --max-cycles",
                                  launch_.kernel->name, over - resident.executed.begin(), describe(block.position),
                                  count_of(max_instructions, "instruction")),
                      FaultCause::CycleLimit);
  }

  void run_observed(Warp& warp, u64& executed, u64& until) {
    while (warp.status == Warp::Status::Running && executed < until) {
      const Instruction& instruction = warp.code[warp.pc];
      executed += instruction.op_count;
      counts.warp_instructions += instruction.op_count;
      counts.vector_instructions += instruction.lane_op_count;
      counts.thread_instructions += u64{instruction.lane_op_count} * count_bits(warp.exec());
      ++port.now;
      const u64 late_lanes = port.log.late_lanes();
      observe(warp);
      if (has_overfilled(port.log, late_lanes)) until = executed;
    }
  }

  // As with timing, the port then says all that an instruction touched.
  void observe(Warp& warp) {
    observer_->step(warp);
    for (const BulkTransfer::Completion& completion : bulk_.completions) completion.report(port);
    bulk_.completions.clear();
    bulk_.pieces.clear();
  }

  const Launch& launch_;
  u32 core_;
  Observer* observer_;
  BulkTransfer bulk_;
  std::vector<Resident> residents_;
  std::vector<u64> until_;  // For each warp of the block that is running.
};

InstructionCounts run_blocks(const Launch& launch, BlockSource& blocks, const DeviceMemory& memory, Workers& workers,
                             const FunctionalOptions& options, Trial* trial) {
  if (options.observer != nullptr) options.observer->begin_launch(launch);
  std::deque<Runner> runners;
  std::vector<StoreLog*> logs;
  for (u32 core = 0; core < std::min<u64>(launch.cores, blocks.remaining()); ++core) {
    logs.push_back(&runners.emplace_back(launch, memory, core, options.observer).port.log);
    runners.back().lists_ended = trial != nullptr && trial->lists_blocks;
    if (trial != nullptr && !trial->touches.empty()) runners.back().port.touches = &trial->touches[core];
  }
  DeadlockDetector detector;
  std::vector<Block*> resident;
  u64 memory_version = 0;
  do {
    for (u32 place = 0; place < options.blocks_per_core; ++place) {
      for (Runner& runner : runners) {
        if (runner.blocks() == place && blocks.remaining() != 0) runner.assign(blocks.take());
      }
    }
    workers.for_each(runners.size(), [&](u32 core) { runners[core].run_round(options.max_instructions); });
    for (size_t core = 0; trial != nullptr && core < runners.size(); ++core) {
      trial->undo.keep_old_lines(*logs[core]);
      trial->late_lanes += logs[core]->late_lanes();
      trial->longest_warp = std::max(trial->longest_warp, runners[core].longest_warp);
      trial->instructions.merge(runners[core].ended);
    }
    memory_version += StoreLog::commit(logs, workers) ? 1 : 0;

    resident.clear();
    u64 finished = 0;
    for (Runner& runner : runners) {
      runner.port.memory_version = memory_version;
      runner.list_blocks(resident);
      finished += runner.finished;
    }
    const bool can_start_more = blocks.remaining() != 0 && resident.size() < runners.size() * options.blocks_per_core;
    if (!can_start_more) detector.check(resident, memory_version, blocks.remaining());
    if (options.progress) options.progress(finished);
  } while (!resident.empty() || blocks.remaining() != 0);

  InstructionCounts total;
  for (const Runner& runner : runners) {
    total.warp_instructions += runner.counts.warp_instructions;
    total.vector_instructions += runner.counts.vector_instructions;
    total.thread_instructions += runner.counts.thread_instructions;
  }
  return total;
}

std::optional<InstructionCounts> run_trial(Launch launch, BlockSource& blocks, const DeviceMemory& memory,
                                           Workers& workers, const FunctionalOptions& options, Trial& trial) {
  if (launch.kernel->host) return std::nullopt;
  launch.heap = nullptr;  // What it gave out could not be undone.
  try {
    return run_blocks(launch, blocks, memory, workers, options, &trial);
  } catch (const KernelFault&) {
    return std::nullopt;
  }
}

}  // namespace

InstructionCounts run_functional(const Launch& launch, BlockSource& blocks, const DeviceMemory& memory,
                                 Workers& workers, const FunctionalOptions& options) {
  return run_blocks(launch, blocks, memory, workers, options, nullptr);
}

bool run_tentatively(Launch launch, BlockSource& blocks, const DeviceMemory& memory, Workers& workers,
                     const FunctionalOptions& options, const std::function<bool(const Signature&)>& keeps) {
  const u64 count = blocks.remaining();
  std::vector<std::string> printed;
  const Printer print = std::exchange(launch.print, [&](std::string_view text) { printed.emplace_back(text); });
  Trial trial{UndoLog(memory), false, std::vector<Touches>(launch.cores)};
  const std::optional<InstructionCounts> counts = run_trial(std::move(launch), blocks, memory, workers, options, trial);
  if (!counts) return false;
  if (keeps({count, *counts, trial.longest_warp, trial.undo.lines(), trial.late_lanes, trial.touches})) {
    trial.undo.forget();
    for (const std::string& text : printed) print(text);
  }
  return true;
}

std::optional<std::map<u64, u64>> try_blocks(Launch launch, BlockSource& blocks, const DeviceMemory& memory,
                                             Workers& workers, const FunctionalOptions& options) {
  launch.print = [](std::string_view) {};
  Trial trial{UndoLog(memory), true};
  if (!run_trial(std::move(launch), blocks, memory, workers, options, trial)) return std::nullopt;
  return std::move(trial.instructions);
}

}  // namespace heddle
