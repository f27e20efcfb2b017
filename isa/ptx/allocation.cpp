#include "isa/ptx/allocation.hpp"

#include <llvm/ADT/BitVector.h>

#include <algorithm>
#include <numeric>

namespace heddle::ptx {
namespace {

constexpr u32 kUnplaced = ~0U;

// From the first instruction at which a register is live to the last, in program order.
struct Span {
  u32 first = ~0U;
  u32 last = 0;

  void cover(u32 at) {
    first = std::min(first, at);
    last = std::max(last, at);
  }
};

class Liveness {
 public:
  Liveness(const std::vector<VirtualRegister>& registers, const std::vector<Usage>& usages, const ControlFlow& flow)
      : spans(registers.size()),
        registers_(registers),
        usages_(usages),
        live_in_(flow.blocks.size(), llvm::BitVector(registers.size())) {
    for (bool changed = true; changed;) {
      changed = false;
      for (size_t index = flow.blocks.size(); index-- > 0;) {
        llvm::BitVector live = walk(flow.blocks[index]);
        changed |= live != live_in_[index];
        live_in_[index] = std::move(live);
      }
    }
  }

  const llvm::BitVector& entering(u32 block) const { return live_in_[block]; }

  std::vector<Span> spans;
  u32 most_live_words = 0;

 private:
  u32 words(u32 number) const { return registers_[number].is_predicate ? 0 : registers_[number].words; }

  // Goes backwards through a block, and returns what is live on entry.
  llvm::BitVector walk(const BasicBlock& block) {
    llvm::BitVector live(registers_.size());
    for (const u32 next : block.successors) live |= live_in_[next];
    u32 live_words = 0;
    for (const u32 number : live.set_bits()) {
      spans[number].cover(block.end - 1);
      live_words += words(number);
    }
    const auto mark = [&](u32 number, u32 at, bool is_live) {
      spans[number].cover(at);
      if (live[number] != is_live) live_words += is_live ? words(number) : -words(number);
      live[number] = is_live;
    };
    for (u32 at = block.end; at-- > block.begin;) {
      for (const u32 number : usages_[at].writes) mark(number, at, usages_[at].guarded && live[number]);
      for (const u32 number : usages_[at].reads) mark(number, at, true);
      most_live_words = std::max(most_live_words, live_words);
    }
    for (const u32 number : live.set_bits()) spans[number].cover(block.begin);
    return live;
  }

  const std::vector<VirtualRegister>& registers_;
  const std::vector<Usage>& usages_;
  std::vector<llvm::BitVector> live_in_;
};

// For each register, the pairs with which it is read.
std::vector<std::vector<std::pair<u32, u32>>> partners_of(const std::vector<VirtualRegister>& registers,
                                                          const std::vector<Usage>& usages) {
  std::vector<std::vector<std::pair<u32, u32>>> partners(registers.size());
  for (const Usage& usage : usages) {
    std::vector<u32> read = usage.reads;
    std::erase_if(read, [&](u32 number) { return registers[number].is_predicate; });
    for (size_t at = 0; read.size() == 3 && at < 3; ++at)
      partners[read[at]].emplace_back(read[(at + 1) % 3], read[(at + 2) % 3]);
  }
  return partners;
}

// Even and odd registers are in different banks. Positive to prefer an odd place, and negative for an even one.
i32 lean_to_odd(const std::vector<std::pair<u32, u32>>& partners, const std::vector<u32>& places) {
  i32 lean = 0;
  for (const auto& [a, b] : partners) {
    const auto push = [&](u32 other) {
      return places[other] == kUnplaced ? 0 : 1 - 2 * static_cast<i32>(places[other] % 2);
    };
    lean += (push(a) + push(b)) * std::abs(push(a) + push(b));
  }
  return lean;
}

}  // namespace

Placement place_registers(const std::vector<VirtualRegister>& registers, const std::vector<Usage>& usages,
                          const ControlFlow& flow) {
  const Liveness liveness(registers, usages, flow);
  const auto partners = partners_of(registers, usages);
  std::vector<u32> order(registers.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](u32 number) { return liveness.spans[number].first > liveness.spans[number].last; });
  std::ranges::stable_sort(order, {}, [&](u32 number) { return liveness.spans[number].first; });

  // A linear scan. Each word knows the instruction from which it is free.
  std::vector<u32> places(registers.size(), kUnplaced);
  std::vector<u32> vectors_free_from;
  std::vector<u32> predicates_free_from;
  for (const u32 number : order) {
    const auto [words, is_predicate, is_short_address] = registers[number];
    const Span span = liveness.spans[number];
    std::vector<u32>& free_from = is_predicate ? predicates_free_from : vectors_free_from;
    const i32 lean = words == 1 ? lean_to_odd(partners[number], places) : -1;
    const auto taken = [&](u32 word) { return word < free_from.size() && free_from[word] > span.first; };
    u32 place = lean > 0 ? 1 : 0;
    while (taken(place) || taken(place + words - 1)) place += lean == 0 ? 1 : 2;
    free_from.resize(std::max<size_t>(free_from.size(), place + words));
    free_from[place] = free_from[place + words - 1] = span.last + 1;
    places[number] = place;
  }
  return {places, static_cast<u32>(vectors_free_from.size()), static_cast<u32>(predicates_free_from.size()),
          liveness.most_live_words};
}

std::vector<std::vector<u32>> live_registers(const Routine& routine, const std::vector<u32>& steps) {
  std::vector<Usage> usages;
  std::ranges::transform(routine.steps, std::back_inserter(usages), usage_of);
  const ControlFlow flow = routine.flow();
  const Liveness liveness(routine.registers, usages, flow);
  std::vector<std::vector<u32>> lists(steps.size());
  for (size_t at = 0; at < steps.size(); ++at) {
    for (const u32 number : liveness.entering(flow.block_of[steps[at]]).set_bits()) lists[at].push_back(number);
  }
  return lists;
}

}  // namespace heddle::ptx
