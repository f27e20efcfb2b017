#include "isa/check/idioms.hpp"

#include <algorithm>
#include <set>

#include "isa/execute/memory_ops.hpp"
#include "isa/execute/narrow_atomics.hpp"

namespace heddle {
namespace {

using Code = std::span<const Instruction>;

// The registers that hold something computed from one instruction's results, as the code after it is read in order.
class Dependants {
 public:
  explicit Dependants(const Instruction& origin) { set_results(origin, true); }

  bool has(const Operand& operand) const {
    for (u32 word = 0; operand.is_register() && word < operand.words; ++word) {
      if (words_.contains({operand.kind, operand.index + word})) return true;
    }
    return false;
  }
  bool has_any(std::span<const Operand> operands) const {
    return std::ranges::any_of(operands, [&](const Operand& operand) { return has(operand); });
  }
  void pass(const Instruction& instruction) {
    const bool depends = has_any(instruction.sources);
    if (depends || !instruction.guard.is_register()) set_results(instruction, depends);
  }

 private:
  void set_results(const Instruction& instruction, bool depend) {
    for (const Operand& result : instruction.results) {
      for (u32 word = 0; result.is_register() && word < result.words; ++word) {
        words_.erase({result.kind, result.index + word});
        if (depend) words_.emplace(result.kind, result.index + word);
      }
    }
  }

  std::set<std::pair<Operand::Kind, u32>> words_;
};

// The atomic that a load leads straight to, if any.
const Instruction* atomic_after(Code following) {
  for (const Instruction& next : following) {
    if (next.handler == atomic) return &next;
    if (next.handler == load || next.handler == store) break;
  }
  return nullptr;
}

bool decides_branch(const Instruction& read, Code following) {
  Dependants dependants(read);
  for (const Instruction& next : following) {
    if ((next.target != 0 || next.polls) && (dependants.has(next.guard) || dependants.has_any(next.sources)))
      return true;
    dependants.pass(next);
  }
  return false;
}

bool may_overlap(Space first, Space second) {
  return first == second || first == Space::Generic || second == Space::Generic;
}

}  // namespace

Idioms::Idioms(const Kernel& kernel) : code_(kernel.code), purposes_(kernel.code.size()) {
  constexpr size_t kReach = 24;
  const bool has_polling_loop = std::ranges::any_of(code_, &Instruction::polls);
  for (size_t pc = 0; pc < code_.size(); ++pc) {
    const Instruction& instruction = code_[pc];
    const MemoryMode& mode = instruction.memory;
    Purpose& purpose = purposes_[pc];
    has_narrow_accesses |= mode.bytes() < 4;
    purpose.synchronises = instruction.handler == atomic || mode.bypass_l1;
    if (instruction.handler != load && instruction.handler != load_scalars) continue;
    const Code following = code_.subspan(pc + 1, std::min(code_.size() - pc - 1, kReach));
    // A compiler may move a loop's first read out in front of it. AMD's code does not mark the loops that poll.
    const auto loops_back = [&](const Instruction& next) { return next.target != 0 && next.target <= pc; };
    const bool is_near_loop = mode.bypass_l1 ? has_polling_loop || std::ranges::any_of(following, loops_back)
                                             : std::ranges::any_of(following, &Instruction::polls);
    purpose.polls = is_near_loop && instruction.handler == load && decides_branch(instruction, following);
    has_polling_loads |= purpose.polls;
    purpose.synchronises |= purpose.polls;
    if (const Instruction* const next = atomic_after(following)) {
      purpose.guesses = mode.bytes() == 4 && swaps_words(*next) && may_overlap(mode.space, next->memory.space);
      purpose.synchronises |= purpose.guesses || next->memory.space == mode.space || instruction.handler != load;
    }
  }
}

bool Idioms::updates(u32 load_pc, u32 store_pc) {
  const auto [entry, is_new] = updates_.try_emplace({load_pc, store_pc}, false);
  if (is_new && load_pc < store_pc) {
    Dependants dependants(code_[load_pc]);
    for (u32 pc = load_pc + 1; pc < store_pc; ++pc) dependants.pass(code_[pc]);
    entry->second = dependants.has_any(std::span(code_[store_pc].sources).subspan(kFirstDataSource));
  }
  return entry->second;
}

}  // namespace heddle
