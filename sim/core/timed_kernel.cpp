#include "sim/core/timed_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/core/stall_counts.hpp"

namespace heddle {
namespace {

// Follows the code in order, with the reads that each bank still owes. A bank gives one operand a cycle.
class RegisterBanks {
 public:
  RegisterBanks(const RegisterConfig& config, u32 vector_slots)
      : config_(config), vector_slots_(vector_slots), owed_(config.banks) {}

  // How long an operation that takes `cycles` to issue must wait for its reads to fit in the window.
  u32 stall(const TimingOp& op, u32 cycles) {
    // A matrix unit reads its operands over all its passes, and a VOPD pair is allowed only if they do not clash.
    if (op.unit != Unit::Matrix && op.unit < Unit::Shared && !op.is_pair) {
      for (const Slot slot : std::set(op.reads.begin(), op.reads.end())) {
        if (slot < vector_slots_ && !is_kept(op, slot)) ++owed_[slot % config_.banks];
      }
    }
    previous_ = &op;
    const u32 window = std::max(config_.read_window, cycles);
    const u32 stall = std::max(std::ranges::max(owed_), window) - window;
    const u32 passed = stall + (op.control.present ? std::clamp<u32>(op.control.stall, 1, cycles) : cycles);
    for (u32& reads : owed_) reads -= std::min(reads, passed);
    return stall;
  }

 private:
  bool is_kept(const TimingOp& op, Slot slot) const {
    if (!config_.reuse) return false;
    if (op.control.present) return std::ranges::count(op.reused, slot) != 0;
    return previous_ != nullptr && std::ranges::count(previous_->reads, slot) != 0 &&
           std::ranges::count(previous_->writes, slot) == 0;
  }

  const RegisterConfig& config_;
  u32 vector_slots_;
  std::vector<u32> owed_;
  const TimingOp* previous_ = nullptr;
};

u8 pipe_of(Unit unit, const GpuConfig& config) {
  return std::ranges::find(config.units, config.unit(unit).pipe, &UnitConfig::pipe) - config.units.begin();
}

void time_arithmetic(const TimingOp& op, u32 warp_size, const GpuConfig& config, TimedOp& timed) {
  // A conversion of 64 bits goes no faster than FP64.
  if (op.converts_64_bits && config.unit(Unit::Fp64).lanes < config.unit(op.unit).lanes) timed.unit = Unit::Fp64;
  const UnitConfig& unit = config.unit(timed.unit);
  timed.pipe = pipe_of(timed.unit, config);
  // Control flow is per warp, even where its instructions count as having lanes.
  const bool uses_lanes = op.per_lane && op.unit != Unit::Branch && op.unit != Unit::Control;
  const auto pass_cycles = static_cast<u32>(std::ceil((uses_lanes ? warp_size : 1) / unit.lanes));
  timed.busy_cycles =
      uses_lanes ? pass_cycles * op.passes * (op.sums_floats ? config.core.matrix_fp32_passes : 1) : pass_cycles;
  timed.latency = unit.latency + timed.busy_cycles - pass_cycles;
  if (!uses_lanes) timed.holds_warp *= op.passes;
  if (op.unit == Unit::Control) timed.holds_warp = std::max(timed.holds_warp, unit.latency);
}

// An access that leaves the core cannot be part of an ALU clause.
void time_clause(const TimingOp& op, const GpuConfig& config, TimedOp& timed) {
  const bool leaves = op.unit == Unit::Shared && config.shared.in_memory;
  if (leaves) timed.pipe = static_cast<u8>(Unit::Memory);
  timed.is_of_clause = op.slots_filled != 0 || op.opens_clause;
  timed.slots_filled = op.slots_filled;
  timed.opens_clause = op.opens_clause;
  timed.closes_clause = op.closes_clause || (leaves && timed.is_of_clause);
  if (timed.closes_clause) timed.holds_warp += config.core.clause_latency;
}

// What the core would otherwise work out at each issue.
void summarise(TimedOp& op) {
  op.waits_for_counts = op.wait_mask != 0 || op.watched != 0 || op.drains;
  op.is_plain = op.unit < Unit::Branch && !op.is_of_clause && op.watched == 0 &&
                op.read_counter == ControlBits::kNone && op.write_counter == ControlBits::kNone;
  if (op.unit == Unit::Shared) op.pipe_stall = Stall::SharedQueue;
  if (op.pipe == static_cast<u8>(Unit::Memory)) op.pipe_stall = Stall::MemoryQueue;
}

}  // namespace

TimedKernel::TimedKernel(const Kernel& of_kernel, const GpuConfig& config) : kernel(of_kernel) {
  const bool counts_waits = config.core.dependences == "wait_counters";
  const bool is_scheduled =
      config.core.dependences == "control_bits" && !kernel.ops.empty() && kernel.ops[0].control.present;
  const std::vector<u32> stalls = is_scheduled ? stall_counts(kernel, config) : std::vector<u32>{};
  std::vector<bool> is_watched(kernel.slots, !is_scheduled);
  for (const TimingOp& op : kernel.ops) {
    for (const Slot slot : op.writes) is_watched[slot] = is_watched[slot] || needs_scoreboard(op, config);
  }
  std::vector<size_t> first_slots;
  RegisterBanks banks(config.registers, kernel.vector_slots);
  for (const TimingOp& op : kernel.ops) {
    TimedOp timed{.unit = op.unit,
                  .pipe = static_cast<u8>(op.unit),
                  .per_lane = op.per_lane,
                  .drains = op.drains,
                  .merged_bytes = op.merged_bytes,
                  .holds_warp = config.core.issue_interval,
                  .code_offset = op.code_offset & -config.instruction.sector_bytes};
    if (op.unit < Unit::Shared) time_arithmetic(op, kernel.warp_size, config, timed);
    time_clause(op, config, timed);
    timed.bank_cycles = banks.stall(op, timed.busy_cycles);
    timed.busy_cycles += timed.bank_cycles;
    timed.latency += timed.bank_cycles;
    // A product goes to the spare multiplier when the main pipe has just been taken.
    if (config.core.spare_multiplier && op.only_multiplies && !ops.empty() && ops.back().pipe == timed.pipe)
      timed.pipe = pipe_of(Unit::Transcendental, config);
    for (u32 counter = counts_waits ? 0 : kCopyCounter; counter < kWaitCounters; ++counter) {
      timed.counted_by |= op.counted_by & bit(counter);
      timed.wait_until[counter] = op.wait_until[counter];
    }
    if (is_scheduled) {
      timed.holds_warp = std::max(stalls[ops.size()], config.core.issue_interval);
      timed.wait_mask = op.control.wait_mask;
      timed.write_counter = op.control.write_counter;
      timed.read_counter = op.control.read_counter;
    }
    timed.ends_groups = op.ends_groups;
    timed.watched = timed.ends_groups | timed.counted_by;
    for (u32 counter = 0; counter < kWaitCounters; ++counter)
      timed.watched |= timed.wait_until[counter] != kNoWait ? bit(counter) : 0;

    // The program itself waits for what a counter counts.
    const size_t first = slots_.size();
    if (timed.counted_by == 0 && (!is_scheduled || needs_scoreboard(op, config)))
      slots_.insert(slots_.end(), op.writes.begin(), op.writes.end());
    timed.write_count = slots_.size() - first;
    for (const Slot slot : op.reads) {
      if (is_watched[slot] && std::ranges::count(std::span(slots_).subspan(first), slot) == 0) slots_.push_back(slot);
    }
    timed.slot_count = slots_.size() - first;
    first_slots.push_back(first);
    summarise(timed);
    ops.push_back(timed);
  }
  for (size_t at = 0; at < ops.size(); ++at) ops[at].slots = slots_.data() + first_slots[at];
}

}  // namespace heddle
