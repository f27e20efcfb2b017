// A PTX instruction between decoding and register allocation. Its register operands number virtual registers.
#pragma once

#include <map>
#include <vector>

#include "isa/program/control_flow.hpp"
#include "isa/program/timing_op.hpp"

namespace heddle::ptx {

// The machine operations that an instruction becomes if it is not folded into another.
struct Cost {
  std::vector<Unit> units{};
  bool chained = false;  // Each needs the result of the one before.
  u8 passes = 1;
};

inline Cost side_by_side(Unit unit, size_t count = 1) { return {std::vector(count, unit)}; }

inline Cost chain(std::initializer_list<std::pair<Unit, size_t>> runs) {
  Cost cost{.chained = true};
  for (const auto& [unit, count] : runs) cost.units.insert(cost.units.end(), count, unit);
  return cost;
}

// What the costing pass may assume about an instruction.
enum class Role : u8 {
  Other,
  Copy,      // The same bits, or some of them, under another name.
  Modifier,  // Machine instructions do it to an operand for nothing: negate, absolute value.
  Add,
  Multiply,
  MultiplyAdd,
  ShiftLeft,
  And,
  Logic,
  Compare,
  PredicateLogic,
  FloatAdd,  // These two may be fused, as they have no rounding modifier.
  FloatMultiply,
  Load,
  Store,
  Ordered,  // Nothing that touches memory moves past it.
};

struct Step {
  Instruction instruction;
  Cost cost;
  Role role = Role::Other;
  Exits exits{};
  TimingOp waits{};  // Its unit, passes and registers are set later.
  // A call's argument is kept in local memory here, but in a register on the GPU. This stands for that register.
  Operand hidden_source{};
  Operand hidden_result{};
  u8 named_array = 0;              // The shared array that its statement names, as in MemoryMode.
  bool is_self_contained = false;  // Its results are read only under the same guard.
};

struct VirtualRegister {
  u8 words = 1;
  bool is_predicate = false;
  bool is_short_address = false;  // The chip would keep only its low word.
};

struct Routine {
  std::vector<Step> steps;
  std::vector<VirtualRegister> registers;

  ControlFlow flow() const;
  // Puts steps before those of these numbers, from which they take their text. Branches go to the first of them.
  void insert(std::map<u32, std::vector<Step>> before);
};

// The registers that one instruction uses.
struct Usage {
  std::vector<u32> reads{};
  std::vector<u32> writes{};
  bool guarded = false;  // Its writes may not happen.
};

Usage usage_of(const Step& step);

}  // namespace heddle::ptx
