#include "isa/check/barriers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/execute/control.hpp"

namespace heddle {
namespace {

// The others name how many threads they wait for.
bool is_for_whole_block(const Instruction& barrier) {
  return !barrier.sources[1].is_register() && barrier.sources[1].value == 0;
}

}  // namespace

void BarrierChecker::executed(const Warp& warp, const Instruction& instruction) {
  const Block& block = *warp.block;
  const bool will_wait = instruction.handler == barrier_sync || instruction.handler == barrier_signal;
  const bool is_barrier = will_wait || instruction.handler == barrier_arrive;
  const bool has_exited = warp.status == Warp::Status::Exited;
  // Lanes that are held for the rest of their warp have not arrived yet.
  const bool has_arrived = is_barrier && warp.blocked_on == &instruction && warp.held.empty() &&
                           (warp.active != 0 || instruction.guard.kind == Operand::Kind::None);
  if (!has_exited && !has_arrived) return;
  auto& [waiting, barriers] = blocks_[&block];
  barriers.resize(block.warps.size());
  if (has_exited) {
    ordering_.exit(warp);
  } else {
    ordering_.arrive(warp);
    barriers[warp.index] = &instruction;
    if (will_wait) waiting.push_back(warp.index);
    if (is_for_whole_block(instruction)) check_lanes(warp, instruction);
  }
  const auto has_gone_on = [&](u32 index) {
    return block.warps[index].status != Warp::Status::AtBarrier && !block.warps[index].has_signalled;
  };
  std::map<u32, std::vector<u32>> released;
  for (const u32 index : waiting) {
    if (has_gone_on(index)) released[block.warps[index].barrier].push_back(index);
  }
  std::erase_if(waiting, has_gone_on);
  for (const auto& [barrier, warps] : released) {
    ordering_.open(block, barrier, warps);
    check_warps(block, warps);
  }
}

void BarrierChecker::check_lanes(const Warp& warp, const Instruction& instruction) {
  const u32 lanes = std::min(warp.lanes(), warp.block->launch->threads_per_block() - warp.index * warp.lanes());
  const Mask absent = low_bits(lanes) & ~warp.active;
  if (absent == 0 || warp.active == 0) return;
  report(warp, lowest_bit(warp.active), instruction, instruction,
         describe_thread(warp, lowest_bit(absent)) + " did not");
}

// A compiler may make several copies of one barrier, so they are told apart by their lines, if both have one.
void BarrierChecker::check_warps(const Block& block, std::span<const u32> released) {
  const Warp& first = block.warps[released[0]];
  const std::vector<const Instruction*>& barriers = blocks_.at(&block).barriers;
  const Instruction& barrier = *barriers[first.index];
  if (!is_for_whole_block(barrier)) return;
  for (const Warp& other : block.warps) {
    if (other.status == Warp::Status::Exited) {
      report(first, 0, barrier, barrier, describe_thread(other, 0) + " exited without it");
    } else if (const Instruction* const own = barriers[other.index];
               own != nullptr && own->source != barrier.source && own->source.line != 0 && barrier.source.line != 0) {
      report(first, 0, barrier, *own, fmt::format("{} waited at {}", describe_thread(other, 0), describe(*own)));
    }
  }
}

void BarrierChecker::report(const Warp& warp, u32 lane, const Instruction& barrier, const Instruction& other,
                            const std::string& what_another_did) {
  findings_.add(Finding::Kind::DivergentBarrier, barrier, other, [&] {
    return fmt::format("{}: a divergent barrier\n  {} reached {}\n  {}", warp.block->launch->kernel->name,
                       describe_thread(warp, lane), describe(barrier), what_another_did);
  });
}

}  // namespace heddle
