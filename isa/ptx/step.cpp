#include "isa/ptx/step.hpp"

namespace heddle::ptx {

ControlFlow Routine::flow() const {
  std::vector<Exits> exits;
  exits.reserve(steps.size());
  for (const Step& step : steps) exits.push_back(step.exits);
  return ControlFlow(std::move(exits));
}

void Routine::insert(std::map<u32, std::vector<Step>> before) {
  std::vector<Step> all;
  std::vector<u32> moved_to;
  for (Step& step : steps) {
    moved_to.push_back(all.size());
    for (Step& added : before[moved_to.size() - 1]) {
      added.instruction.text = step.instruction.text;
      added.instruction.source = step.instruction.source;
      all.push_back(std::move(added));
    }
    all.push_back(std::move(step));
  }
  for (Step& step : all) step.exits.target = step.exits.jumps ? moved_to[step.exits.target] : 0;
  steps = std::move(all);
}

Usage usage_of(const Step& step) {
  const Instruction& instruction = step.instruction;
  Usage usage{.guarded = instruction.guard.is_register() && !step.is_self_contained};
  const auto note = [](const Operand& operand, std::vector<u32>& list) {
    if (operand.is_register()) list.push_back(operand.index);
  };
  for (const Operand& source : instruction.sources) note(source, usage.reads);
  for (const Operand& result : instruction.results) note(result, usage.writes);
  note(instruction.guard, usage.reads);
  note(step.hidden_source, usage.reads);
  note(step.hidden_result, usage.writes);
  return usage;
}

}  // namespace heddle::ptx
