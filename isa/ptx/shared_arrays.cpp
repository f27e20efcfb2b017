#include "isa/ptx/shared_arrays.hpp"

#include <algorithm>
#include <utility>

#include "isa/execute/memory_ops.hpp"

namespace heddle::ptx {
namespace {

// What a register holds: an address in the array of that number, or one of these.
using Origin = i32;
constexpr Origin kNumber = 0;
constexpr Origin kNotYetWritten = -1;
constexpr Origin kUnknown = -2;

bool is_access(const Instruction& instruction) {
  return instruction.handler == load || instruction.handler == store || instruction.handler == atomic;
}

// An address plus numbers stays in its array. Nothing else that is done to an address can be followed.
Origin origin_of_result(const Step& step, const std::vector<Origin>& origins) {
  if (is_access(step.instruction) || step.role == Role::Compare) return kNumber;
  const bool is_sum = step.role == Role::Copy || step.role == Role::Add || step.role == Role::MultiplyAdd;
  Origin origin = step.named_array;
  for (const u32 number : usage_of(step).reads) {
    if (origins[number] == kNotYetWritten) return kNotYetWritten;
    if (origins[number] != kNumber) origin = origin == kNumber ? origins[number] : kUnknown;
  }
  return is_sum || origin == kNumber ? origin : kUnknown;
}

}  // namespace

void mark_shared_arrays(Routine& routine) {
  if (std::ranges::none_of(routine.steps, &Step::named_array)) return;
  std::vector<Origin> origins(routine.registers.size(), kNotYetWritten);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const Step& step : routine.steps) {
      const Origin origin = origin_of_result(step, origins);
      if (origin == kNotYetWritten) continue;
      for (const u32 number : usage_of(step).writes) {
        const Origin joined = origins[number] == kNotYetWritten || origins[number] == origin ? origin : kUnknown;
        has_changed |= std::exchange(origins[number], joined) != joined;
      }
    }
  }
  for (Step& step : routine.steps) {
    if (!is_access(step.instruction)) continue;
    const Operand& base = step.instruction.sources[0];
    step.instruction.memory.shared_array =
        base.is_register() ? std::max(origins[base.index], kNumber) : step.named_array;
  }
}

}  // namespace heddle::ptx
