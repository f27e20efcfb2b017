#include "sim/core/stall_counts.hpp"

#include <algorithm>

namespace heddle {
namespace {

// The latest operation of a fixed latency to have written a register. Times count from the start of the code.
struct Producer {
  i64 compiled_issue = 0;
  i64 issue = 0;
  const UnitConfig* unit = nullptr;
};

}  // namespace

// The compiler knows more than a unit's one latency: a result takes longer to reach another pipe, or a guard. So the
// source that left the least time to spare keeps its whole distance, changed by as much as its unit's latency is.
std::vector<u32> stall_counts(const Kernel& kernel, const GpuConfig& config) {
  constexpr i64 kLongestStall = 15;
  std::vector<u32> stalls;
  std::vector<Producer> producers(kernel.slots);
  i64 compiled_issue = 0;
  i64 issue = 0;
  for (const TimingOp& op : kernel.ops) {
    const i64 stall = stalls.empty() ? 0 : stalls.back();
    compiled_issue += stall;
    const auto spare = [&](const Producer& from) {
      return compiled_issue - from.compiled_issue - from.unit->compiled_latency;
    };
    const auto ready = [&](const Producer& from, i64 extra) { return from.issue + from.unit->latency + extra; };
    const Producer* tightest = nullptr;
    i64 earliest = issue + 1;
    for (const Slot slot : op.reads) {
      const Producer& from = producers[slot];
      if (from.unit == nullptr) continue;
      earliest = std::max(earliest, ready(from, std::min<i64>(spare(from), 0)));
      if (spare(from) < (tightest != nullptr ? spare(*tightest) : kLongestStall)) tightest = &from;
    }
    earliest =
        std::max(earliest, tightest != nullptr && stall > 1 ? ready(*tightest, spare(*tightest)) : issue + stall);
    if (!stalls.empty()) stalls.back() = earliest - issue;
    issue = earliest;

    const bool is_fixed = op.unit < Unit::Shared && op.control.write_counter == ControlBits::kNone &&
                          config.unit(op.unit).compiled_latency != 0;
    for (const Slot slot : op.writes)
      producers[slot] = {compiled_issue, issue, is_fixed ? &config.unit(op.unit) : nullptr};
    if (op.unit == Unit::Branch) std::ranges::fill(producers, Producer{});
    stalls.push_back(std::max<u32>(op.control.stall, op.control.yields ? 2 : 1));
  }
  return stalls;
}

}  // namespace heddle
