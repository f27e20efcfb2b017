// The compiler's schedule of SASS, on a GPU whose latencies may not be those that it assumed.
#pragma once

#include "isa/program/kernel.hpp"
#include "sim/config/gpu_config.hpp"

namespace heddle {

// The cycles from each operation to the next. Where the latencies are as assumed, they are the compiler's own.
std::vector<u32> stall_counts(const Kernel& kernel, const GpuConfig& config);

// Whether the results must also be watched as they are written. Stall counts cannot stretch across a branch, and
// code that waits for part of a counter relies on loads ending in order.
inline bool needs_scoreboard(const TimingOp& op, const GpuConfig& config) {
  if (op.unit >= Unit::Shared) return true;
  const UnitConfig& unit = config.unit(op.unit);
  return unit.compiled_latency != 0 && unit.latency > unit.compiled_latency;
}

}  // namespace heddle
