#include "isa/execute/control.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfenv>

#include "isa/execute/deadlock.hpp"
#include "isa/semantics/bits.hpp"

namespace heddle {
namespace {

// Branches that a polling path takes, with no lane leaving it, before it gives way.
constexpr u8 kPatience = 8;

void park(Warp& warp, const Path& path) {
  if (path.lanes == 0) return;
  // Within a basic block, the path that is behind goes first.
  const auto order = [](const Path& of) { return concatenate(of.pc, of.rank); };
  const auto place = std::ranges::find_if(warp.waiting, [&](const Path& other) { return order(other) <= order(path); });
  if (place != warp.waiting.end() && order(*place) == order(path)) {
    place->lanes |= path.lanes;
  } else {
    warp.waiting.insert(place, path);
  }
}

void recall_yielded(Warp& warp) {
  for (const Path& path : warp.yielded) park(warp, path);
  warp.yielded.clear();
}

void resume(Warp& warp) {
  const Path path = warp.waiting.back();
  warp.waiting.pop_back();
  warp.pc = path.pc;
  warp.rank = path.rank;
  warp.set_exec(path.lanes);
}

// Independent thread scheduling: the lanes that a spinning path waits for may be in its own warp.
void yield(Warp& warp) {
  if (warp.waiting.empty()) recall_yielded(warp);
  if (warp.waiting.empty()) return;
  warp.yielded.push_back({warp.pc, warp.rank, warp.exec()});
  resume(warp);
}

// A held path tries its instruction again when nothing else can run.
bool resume_any(Warp& warp) {
  if (warp.waiting.empty()) recall_yielded(warp);
  if (warp.waiting.empty() && !warp.held.empty()) {
    const auto is_barrier = [&](const Path& path) { return warp.code[path.pc].wrapped == nullptr; };
    const auto first = std::ranges::min_element(warp.held, {}, is_barrier);
    park(warp, *first);
    warp.held.erase(first);
  }
  if (warp.waiting.empty()) return false;
  resume(warp);
  return true;
}

void hold(Warp& warp) {
  const Path path{warp.pc - 1, warp.code[warp.pc - 1].rank, warp.exec()};
  resume_any(warp);
  warp.held.push_back(path);
}

Mask lanes_that_can_run(const Warp& warp) {
  Mask lanes = 0;
  for (const std::vector<Path>* paths : {&warp.waiting, &warp.yielded}) {
    for (const Path& path : *paths) lanes |= path.lanes;
  }
  return lanes;
}

// Takes the held paths for which `joins` is true, and lets them go on after their instructions.
template <class Joins>
std::vector<Path> release(Warp& warp, const Joins& joins) {
  std::vector<Path> joined;
  std::ranges::copy_if(warp.held, std::back_inserter(joined), joins);
  std::erase_if(warp.held, joins);
  for (const Path& path : joined) park(warp, {path.pc + 1, warp.code[path.pc].next_rank, path.lanes});
  return joined;
}

Mask active_lanes(const Warp& warp, const Path& path) {
  const Operand& guard = warp.code[path.pc].guard;
  return guard.kind != Operand::Kind::None ? path.lanes & read_mask(warp, guard) : path.lanes;
}

// Runs the paths' instructions as one, on a stand-in warp whose registers have each path's operands in its lanes.
void run_jointly(Warp& warp, const Instruction& instruction, const std::vector<Path>& paths) {
  constexpr size_t kMostOperands = 6;
  std::array<u32, 2 * kMostOperands * kMaxLanes> vectors{};
  std::array<u32, kFirstFreeScalar + kMostOperands> scalars{};
  Warp joint;
  joint.vectors = vectors.data();
  joint.scalars = scalars.data();
  Instruction common = instruction;
  const auto move = [](Warp& from, const Operand& source, Warp& to, const Operand& result, Mask lanes) {
    Rows rows;
    to.active = lanes;
    if (result.kind == Operand::Kind::Scalar) return write_mask(to, result, read_mask(from, source));
    expand_operand(from, source, true, rows);
    write_lanes(to, result, rows);
  };
  u32 next = 0;
  for (std::vector<Operand>* operands : {&common.sources, &common.results}) {
    for (Operand& operand : *operands) {
      const bool is_mask =
          operand.kind == Operand::Kind::Scalar || (operands == &common.results && &operand != operands->data());
      operand = is_mask ? Operand::scalar(kFirstFreeScalar + next) : Operand::vector(2 * next, 2);
      operand.modifiers.preserve = is_mask;
      ++next;
    }
  }
  Mask all = 0;
  for (const Path& path : paths) {
    all |= active_lanes(warp, path);
    for (size_t at = 0; at < common.sources.size(); ++at)
      move(warp, warp.code[path.pc].sources[at], joint, common.sources[at], active_lanes(warp, path));
  }
  joint.active = all;
  instruction.wrapped(joint, common);
  for (const Path& path : paths) {
    for (size_t at = 0; at < common.results.size(); ++at)
      move(joint, common.results[at], warp, warp.code[path.pc].results[at], path.lanes & all);
  }
}

void jump(Warp& warp, u32 target) {
  if (target < warp.pc) note_loop_trip(warp);
  warp.pc = target;
}

void open_if_complete(Block& block, u32 number) {
  Barrier& barrier = block.barriers[number];
  if (barrier.arrived == 0 || barrier.arrived < (barrier.expected != 0 ? barrier.expected : block.live_warps)) return;
  for (Warp& warp : block.warps) {
    if (warp.status != Warp::Status::AtBarrier || warp.barrier != number) continue;
    warp.status = Warp::Status::Running;
    const Instruction& instruction = *warp.blocked_on;
    if (instruction.results.empty()) continue;
    const auto vote = static_cast<BarrierVote>(instruction.sources[3].value);
    if (vote == BarrierVote::Count) {
      write_all(warp, instruction.results[0], barrier.yes_votes);
    } else {
      const bool carried = vote == BarrierVote::All ? barrier.no_votes == 0 : barrier.yes_votes != 0;
      write_mask(warp, instruction.results[0], carried ? ~Mask{0} : 0);
    }
  }
  barrier = {};
  block.released_warps = true;
}

void arrive(Warp& warp, const Instruction& instruction, Warp::Status status) {
  const auto first_lane = [&](const Operand& operand) -> u32 {
    return operand.kind == Operand::Kind::Vector ? read_lane(warp, operand, lowest_bit(warp.active))
                                                 : read_uniform(warp, operand);
  };
  if (instruction.guard.kind != Operand::Kind::None && warp.active == 0) return;
  if (warp.block->launch->independent_threads) {
    // Each thread arrives for itself, at any barrier instruction. Those that vote must share one.
    const auto is_barrier = [&](const Path& path) { return warp.code[path.pc].wrapped == nullptr; };
    if (lanes_that_can_run(warp) != 0 || !std::ranges::all_of(warp.held, is_barrier)) {
      hold(warp);
      return;
    }
    for (const Path& path : release(warp, is_barrier)) warp.active |= path.pc + 1 == warp.pc ? path.lanes : 0;
  }
  const u32 number = first_lane(instruction.sources[0]);
  if (number >= Block::kBarriers)
    fault(warp, instruction, lowest_bit(warp.active),
          fmt::format("used barrier {}; there are {}", number, Block::kBarriers));
  Barrier& barrier = warp.block->barriers[number];
  ++barrier.arrived;
  barrier.expected = divide_up(first_lane(instruction.sources[1]), warp.lanes());
  if (!instruction.results.empty()) {
    const Mask votes = read_mask(warp, instruction.sources[2]);
    barrier.yes_votes += std::popcount(warp.active & votes);
    barrier.no_votes += std::popcount(warp.active & ~votes);
  }
  warp.status = status;
  warp.barrier = number;
  warp.blocked_on = &instruction;
  open_if_complete(*warp.block, number);
}

}  // namespace

void branch_lanes(Warp& warp, const Instruction& instruction) {
  const Mask staying = warp.exec() & ~warp.active;
  if (warp.active != 0) {
    park(warp, {warp.pc, instruction.next_rank, staying});
    warp.set_exec(warp.active);
    warp.rank = instruction.target_rank;
    jump(warp, instruction.target);
  }
  if (!instruction.polls || !warp.block->launch->independent_threads) return;
  warp.idle_polls = warp.active != 0 && staying != 0 ? 0 : warp.idle_polls + 1;
  if (warp.idle_polls % kPatience == kPatience - 1) yield(warp);
}

void branch_if_zero(Warp& warp, const Instruction& instruction) {
  if (read_uniform(warp, instruction.sources[0]) == 0) jump(warp, instruction.target);
}

void branch_if_nonzero(Warp& warp, const Instruction& instruction) {
  if (read_uniform(warp, instruction.sources[0]) != 0) jump(warp, instruction.target);
}

void jump_to_address(Warp& warp, const Instruction& instruction) {
  const Address address = read_uniform(warp, instruction.sources[0]);
  const auto& index_at = warp.block->launch->kernel->index_at;
  const auto found = index_at.find(address);
  if (found == index_at.end())
    fault(warp, instruction, 0, fmt::format("jumped to {:#x}, where there is no instruction", address));
  if (!instruction.results.empty()) write_uniform(warp, instruction.results[0], instruction.sources[1].value);
  jump(warp, found->second);
}

void exit_lanes(Warp& warp, const Instruction& instruction) {
  warp.set_exec(warp.exec() & ~warp.active);
  if (warp.exec() == 0 && !resume_any(warp)) exit_warp(warp, instruction);
}

void exit_warp(Warp& warp, const Instruction& /*instruction*/) {
  warp.status = Warp::Status::Exited;
  --warp.block->live_warps;
  for (u32 number = 0; number < Block::kBarriers; ++number) open_if_complete(*warp.block, number);
}

void trap(Warp& warp, const Instruction& instruction) {
  if (instruction.guard.kind != Operand::Kind::None && warp.active == 0) return;
  fault(warp, instruction, lowest_bit(warp.active) % warp.lanes(), "failed an assertion or reached a trap");
}

void no_effect(Warp& /*warp*/, const Instruction& /*instruction*/) {}

void barrier_sync(Warp& warp, const Instruction& instruction) { arrive(warp, instruction, Warp::Status::AtBarrier); }

void barrier_arrive(Warp& warp, const Instruction& instruction) { arrive(warp, instruction, Warp::Status::Running); }

void with_members(Warp& warp, const Instruction& instruction) {
  if (warp.waiting.empty() && warp.yielded.empty() && warp.held.empty()) [[likely]] {
    instruction.wrapped(warp, instruction);
    return;
  }
  Rows rows;
  expand_operand(warp, instruction.sources.back(), false, rows);
  Mask members = 0;
  for (const u32 lane : Bits{warp.active}) members |= rows.low[lane];
  if (warp.block->launch->independent_threads && (members & lanes_that_can_run(warp)) != 0) {
    hold(warp);
    return;
  }
  std::vector<Path> paths = release(warp, [&](const Path& path) {
    const Instruction& other = warp.code[path.pc];
    return (path.lanes & members) != 0 && other.wrapped == instruction.wrapped &&
           other.memory.combine == instruction.memory.combine;
  });
  paths.push_back({warp.pc - 1, 0, warp.active});
  if (paths.size() == 1) {
    instruction.wrapped(warp, instruction);
  } else {
    run_jointly(warp, instruction, paths);
  }
}

bool gather_lanes(Warp& warp, Mask members) {
  if (std::ranges::none_of(warp.yielded, [&](const Path& path) { return (path.lanes & members) != 0; })) return true;
  warp.rank = warp.code[--warp.pc].rank;
  recall_yielded(warp);
  detail::switch_path(warp);
  return false;
}

void detail::run_rounded(Warp& warp, const Instruction& instruction) {
  constexpr std::array kHostModes = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  std::fesetround(kHostModes[static_cast<size_t>(instruction.rounding)]);
  instruction.handler(warp, instruction);
  std::fesetround(FE_TONEAREST);
}

void detail::switch_path(Warp& warp) {
  park(warp, {warp.pc, warp.rank, warp.exec()});
  resume(warp);
}

}  // namespace heddle
