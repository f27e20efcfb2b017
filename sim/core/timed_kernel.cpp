#include "sim/core/timed_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/core/stall_counts.hpp"

namespace heddle {
namespace {

// Cycles to read an operation's vector sources, when each bank gives one a cycle.
u32 read_cycles(const TimingOp& op, const TimingOp* previous, u32 vector_slots, const RegisterConfig& config) {
  // A matrix unit reads its operands over all its passes.
  if (op.unit == Unit::Matrix) return 0;
  // A VOPD pair is allowed only if its sources do not clash.
  if (op.is_pair) return 0;
  std::vector<u32> wanted(config.banks);
  for (const Slot slot : std::set(op.reads.begin(), op.reads.end())) {
    const bool is_kept = op.control.present ? std::ranges::count(op.reused, slot) != 0
                                            : previous != nullptr && std::ranges::count(previous->reads, slot) != 0 &&
                                                  std::ranges::count(previous->writes, slot) == 0;
    if (slot < vector_slots && !(config.reuse && is_kept)) ++wanted[slot % config.banks];
  }
  return std::ranges::max(wanted);
}

u8 pipe_of(Unit unit, const GpuConfig& config) {
  return std::ranges::find(config.units, config.unit(unit).pipe, &UnitConfig::pipe) - config.units.begin();
}

void time_arithmetic(const TimingOp& op, u32 warp_size, u32 cycles_to_read, const GpuConfig& config, TimedOp& timed) {
  const UnitConfig& unit = config.unit(op.unit);
  timed.pipe = pipe_of(op.unit, config);
  // Control flow is per warp, even where its instructions count as having lanes.
  const bool uses_lanes = op.per_lane && op.unit != Unit::Branch && op.unit != Unit::Control;
  const auto pass_cycles = static_cast<u32>(std::ceil((uses_lanes ? warp_size : 1) / unit.lanes));
  const u32 cycles =
      uses_lanes ? pass_cycles * op.passes * (op.sums_floats ? config.core.matrix_fp32_passes : 1) : pass_cycles;
  timed.busy_cycles = std::max(cycles, cycles_to_read);
  timed.bank_cycles = timed.busy_cycles - cycles;
  timed.latency = unit.latency + timed.busy_cycles - pass_cycles;
  if (!uses_lanes) timed.holds_warp *= op.passes;
  if (op.unit == Unit::Control) timed.holds_warp = std::max(timed.holds_warp, unit.latency);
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
  const TimingOp* previous = nullptr;
  for (const TimingOp& op : kernel.ops) {
    TimedOp timed{.unit = op.unit,
                  .pipe = static_cast<u8>(op.unit),
                  .per_lane = op.per_lane,
                  .drains = op.drains,
                  .merged_bytes = op.merged_bytes,
                  .holds_warp = config.core.issue_interval,
                  .code_offset = op.code_offset & -config.instruction.sector_bytes};
    if (op.unit < Unit::Shared)
      time_arithmetic(op, kernel.warp_size, read_cycles(op, previous, kernel.vector_slots, config.registers), config,
                      timed);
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
    timed.waits_for_memory = timed.drains || timed.ends_groups != 0 || timed.counted_by != 0 ||
                             std::ranges::min(timed.wait_until) != kNoWait;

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
    ops.push_back(timed);
    previous = &op;
  }
  for (size_t at = 0; at < ops.size(); ++at) ops[at].slots = slots_.data() + first_slots[at];
}

}  // namespace heddle
