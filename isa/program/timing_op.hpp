// All that the timing model knows of an instruction.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

// Classes of work. A config gives each arithmetic class its pipeline, width and latency.
enum class Unit : u8 {
  Int,
  IntMultiply,
  Fp16,
  Fp32,
  Fp64,
  Matrix,
  Transcendental,
  Convert,
  Special,
  Scalar,
  Branch,
  Control,
  Shared,
  Memory,
  Constant,
};
constexpr u32 kArithmeticUnits = static_cast<u32>(Unit::Shared);
constexpr u32 kUnits = kArithmeticUnits + 3;
constexpr std::array<std::string_view, kUnits> kUnitNames = {
    "int",     "int_multiply", "fp16",   "fp32",    "fp64",   "matrix", "transcendental", "convert",
    "special", "scalar",       "branch", "control", "shared", "memory", "constant"};

// Counters of a warp's unfinished memory operations: AMD's vmcnt, lgkmcnt and vscnt, and NVIDIA's asynchronous copies,
// which are waited for in groups.
enum WaitCounter : u8 { kVectorMemoryCounter, kSharedAndScalarCounter, kStoreCounter, kCopyCounter, kWaitCounters };
constexpr u8 kNoWait = 0xff;
constexpr std::array<u8, kWaitCounters> kNoWaits = {kNoWait, kNoWait, kNoWait, kNoWait};

// A register as the hardware would number it. Vector registers come first.
using Slot = u16;

// One issued operation. An instruction that the machine code would not have has none; one that would expand has
// several.
struct TimingOp {
  Unit unit = Unit::Int;
  bool per_lane = true;
  u8 passes = 1;        // Trips through the pipeline, as for 64 bits on a 32-bit unit.
  u8 merged_bytes = 0;  // If not zero, a shared access stands for the aligned one of this size around it.
  u8 counted_by = 0;    // A bit for each WaitCounter.
  std::array<u8, kWaitCounters> wait_until = kNoWaits;  // Operations, or groups of copies, that may remain unfinished.
  bool ends_group = false;
  bool only_multiplies = false;  // An FP32 product with nothing added.
  bool is_pair = false;          // Two operations that issue as one.
  bool sums_floats = false;      // A matrix product into FP32.
  bool drains = false;           // It waits for all of the warp's memory operations.
  u32 code_offset = 0;           // Where the instruction cache finds it.
  std::vector<Slot> reads{};
  std::vector<Slot> writes{};
};

}  // namespace heddle
