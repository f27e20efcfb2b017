#include "isa/ptx/predication.hpp"

#include <algorithm>
#include <span>

#include "isa/execute/control.hpp"

namespace heddle::ptx {
namespace {

// Fitted to ptxas 13.0 on the bundled workloads.
constexpr size_t kMostOperations = 7;

bool can_guard(std::span<const Step> steps, const Operand& guard) {
  size_t operations = 0;
  for (const Step& step : steps) {
    if (step.role == Role::Ordered || step.exits.jumps || step.instruction.guard.is_register() ||
        step.instruction.matrix || std::ranges::count(usage_of(step).writes, guard.index) != 0)
      return false;
    operations += step.role == Role::Copy ? 0 : step.cost.units.size();
  }
  return operations <= kMostOperations;
}

}  // namespace

void predicate_short_branches(Routine& routine) {
  std::vector<Step>& steps = routine.steps;
  const ControlFlow flow = routine.flow();
  // The first and last step that names each register, and whether the first of them writes without reading it.
  struct Span {
    u32 first = ~0U;
    u32 last = 0;
    bool starts_written = false;
  };
  std::vector<Span> spans(routine.registers.size());
  for (u32 at = 0; at < steps.size(); ++at) {
    const Usage usage = usage_of(steps[at]);
    for (const std::vector<u32>* list : {&usage.reads, &usage.writes}) {
      for (const u32 number : *list) {
        Span& span = spans[number];
        span = span.first <= at ? Span{span.first, at, span.starts_written} : Span{at, at, list == &usage.writes};
      }
    }
  }

  std::vector<u32> entries(steps.size());
  for (const Step& step : steps) entries[step.exits.target] += step.exits.jumps ? 1 : 0;
  for (u32 at = 0; at < steps.size(); ++at) {
    Step& branch = steps[at];
    const u32 end = branch.exits.target;
    Operand guard = branch.instruction.guard;
    if (branch.instruction.handler != branch_lanes || !guard.is_register() || end <= at + 1) continue;
    const std::span skipped = std::span(steps).subspan(at + 1, end - at - 1);
    if (entries[at + 1] != 0 || flow.block_of[at + 1] != flow.block_of[end - 1] || !can_guard(skipped, guard)) continue;
    guard.modifiers.negate = !guard.modifiers.negate;
    for (Step& step : skipped) {
      step.instruction.guard = guard;
      step.is_self_contained = std::ranges::all_of(usage_of(step).writes, [&](u32 number) {
        return spans[number].first > at && spans[number].last < end && spans[number].starts_written;
      });
    }
    branch = {{.handler = no_effect, .text = branch.instruction.text, .source = branch.instruction.source}, {}};
  }
}

}  // namespace heddle::ptx
