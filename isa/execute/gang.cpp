#include "isa/execute/gang.hpp"

#include <utility>

#include "isa/execute/deadlock.hpp"
#include "isa/execute/effects.hpp"
#include "isa/execute/paths.hpp"
#include "isa/semantics/bits.hpp"

namespace heddle {
namespace {

// Warps that are behind go first, so that they catch up with the others.
u64 progress_at(const Instruction* code, u32 pc) { return concatenate(pc, code[pc].rank); }

class Gang : public LaneGroups {
 public:
  // It breaks up at the first handler or branch after `budget` operations, or once it has come as far as `others`.
  Gang(u64 budget, u64 others, bool runs_ahead) : budget_(budget), others_(others), runs_ahead_(runs_ahead) {}

  static Gang& of(LaneGroups& groups) { return static_cast<Gang&>(groups); }

  // From where this member is, as all the others are.
  void run(const Warp& leader) {
    code = leader.code;
    plan_ = leader.plan;
    port_ = leader.port;
    late_lanes_before_ = port_->log.late_lanes();
    read_paths();
    for (const Action* action = enter(leader.pc); action != nullptr;) action = action->run(*this, *action);
  }

  template <class Visit>
  void for_each_member(const Visit& visit) {
    for_each_warp([&](const LaneGroup& group) { visit(*group.warp); });
  }

  // Counts the straight code that ends just before `pc`.
  void count_until(u32 pc) {
    const PlannedInstruction& from = plan_[counted_until_];
    const u64 new_lane_ops = plan_[pc].lane_ops_before - from.lane_ops_before;
    ops += plan_[pc].ops_before - from.ops_before;
    lane_ops += new_lane_ops;
    thread_ops += new_lane_ops * running_lanes_;
    if (!runs_ahead_) port_->now += pc - counted_until_;
    counted_until_ = pc;
  }

  void read_exec() {
    u32 count = 0;
    for (LaneGroup& group : all()) {
      const u32 lanes = *group.at({kExecRegister, 0, Binding::File::Scalars});
      group.lanes[0] = lanes;
      count += lanes == ~0U ? kGroupLanes : count_bits(lanes);
    }
    running_lanes_ = count;
    surveys.keys = {};
  }

  const Action* run_handler(u32 pc) {
    const Instruction& instruction = code[pc];
    if (runs_ahead_ && involves_other_warps(instruction, *all()[0].warp->block->launch->kernel)) {
      count_until(pc);
      return leave_at(pc);
    }
    count_until(pc + 1);
    for_each_member([&](Warp& warp) {
      warp.pc = pc;
      step(warp, instruction);
    });
    return regroup();
  }

  // Each warp has its own pc again.
  const Action* regroup() {
    const u32 pc = all()[0].warp->pc;
    bool are_together = true;
    for_each_member([&](const Warp& warp) { are_together &= warp.pc == pc && warp.status == Warp::Status::Running; });
    if (!are_together || must_leave_at(pc)) return nullptr;
    read_paths();
    return enter(pc);
  }

  // All of every warp's running lanes take the branch at `pc`, and will then have this rank.
  const Action* jump(u32 pc, u32 rank) {
    const u32 target = code[pc].target;
    if (meets_waiting_path(rank)) return run_handler(pc);
    if (target <= pc) {
      bool is_sampled = false;
      for_each_member([&](const Warp& warp) { is_sampled |= warp.spin.trips + 1 >= kTripsBetweenSamples; });
      if (is_sampled) return run_handler(pc);
      for_each_member([](Warp& warp) { ++warp.spin.trips; });
    }
    count_until(pc + 1);
    return must_leave_at(target) ? leave_at(target) : enter(target);
  }

  // Whether it is all that is left of its block, with no warp diverged or at a barrier.
  bool is_whole_block() {
    u32 converged = 0;
    for_each_member([&](const Warp& warp) { converged += is_converged(warp) ? 1 : 0; });
    return !runs_ahead_ && converged == all()[0].warp->block->live_warps;
  }

  bool meets_waiting_path(u32 rank) const { return rank >= least_waiting_rank_; }
  bool awaits_commit() const { return has_overfilled(port_->log, late_lanes_before_); }

  const Instruction* code = nullptr;
  SurveyCache surveys;
  u64 ops = 0, lane_ops = 0;  // Of each warp.
  u64 thread_ops = 0;         // Of all.

 private:
  void read_paths() {
    read_exec();
    u64 least = ~u64{0};
    for_each_member([&](const Warp& warp) {
      if (!warp.waiting.empty()) least = std::min<u64>(least, warp.waiting.back().rank);
    });
    least_waiting_rank_ = least;
  }

  bool must_leave_at(u32 pc) const { return ops >= budget_ || progress_at(code, pc) >= others_ || awaits_commit(); }

  const Action* leave_at(u32 pc) {
    for_each_member([&](Warp& warp) { warp.pc = pc; });
    return nullptr;
  }

  // Two paths in one basic block take turns an instruction at a time, until they meet.
  const Action* enter(u32 pc) {
    counted_until_ = pc;
    surveys.keys = {};
    if (!meets_waiting_path(code[pc].next_rank)) return plan_[pc].entry;
    one_instruction_.pc = pc;
    return &one_instruction_;
  }

  const PlannedInstruction* plan_ = nullptr;
  Port* port_ = nullptr;
  u64 late_lanes_before_ = 0;
  u64 budget_;
  u64 others_;
  bool runs_ahead_;
  u32 counted_until_ = 0;
  u32 running_lanes_ = 0;
  u64 least_waiting_rank_ = 0;
  Action one_instruction_{.run = heddle::run_handler};
};

// No more warps than a gang can hold. False if none can run.
bool run_one_gang(std::span<Warp> warps, std::span<u64> executed, std::span<u64> until, InstructionCounts& counts) {
  u64 least = ~u64{0};
  u64 next = least;
  u64 members = 0;
  for (u32 at = 0; at < warps.size(); ++at) {
    if (warps[at].status != Warp::Status::Running || executed[at] >= until[at]) continue;
    const u64 progress = progress_at(warps[at].code, warps[at].pc);
    if (progress < least) {
      next = std::exchange(least, progress);
      members = 0;
    }
    if (progress == least) {
      members |= bit(at);
    } else {
      next = std::min(next, progress);
    }
  }
  if (members == 0) return false;
  u64 budget = ~u64{0};
  for (const u32 at : Bits{members}) budget = std::min(budget, until[at] - executed[at]);
  Gang gang(budget, next, false);
  for (const u32 at : Bits{members}) gang.add(warps[at], 0);
  gang.run(warps[lowest_bit(members)]);
  for (const u32 at : Bits{members}) {
    executed[at] += gang.ops;
    if (gang.awaits_commit()) until[at] = executed[at];
    counts.warp_instructions += gang.ops;
    counts.vector_instructions += gang.lane_ops;
  }
  counts.thread_instructions += gang.thread_ops;
  return true;
}

}  // namespace

void run_in_gangs(std::span<Warp> warps, std::span<u64> executed, std::span<u64> until, InstructionCounts& counts) {
  const size_t most = kMostGroups / warps[0].lanes_over_32;
  for (size_t first = 0; first < warps.size(); first += most) {
    const std::span some = warps.subspan(first, std::min(most, warps.size() - first));
    while (run_one_gang(some, executed.subspan(first), until.subspan(first), counts)) {
    }
  }
}

u64 run_ahead_together(std::span<Warp* const> warps, u64 operations) {
  Gang gang(operations, ~u64{0}, true);
  for (Warp* warp : warps) gang.add(*warp, 0);
  gang.run(*warps[0]);
  return gang.ops;
}

SurveyCache& surveys_of(LaneGroups& gang) { return Gang::of(gang).surveys; }

const Action* run_handler(LaneGroups& groups, const Action& action) { return Gang::of(groups).run_handler(action.pc); }

const Action* apply_guard(LaneGroups& groups, const Action& action) {
  const Binding guard = action.sources[0];
  for (LaneGroup& group : groups.all()) group.lanes[1] = group.lanes[0] & group.mask_at(guard);
  return &action + 1;
}

const Action* reload_exec(LaneGroups& groups, const Action& action) {
  Gang::of(groups).count_until(action.pc + 1);
  Gang::of(groups).read_exec();
  return &action + 1;
}

const Action* meet_waiting_paths(LaneGroups& groups, const Action& action) {
  const Gang& gang = Gang::of(groups);
  return gang.meets_waiting_path(gang.code[action.pc].next_rank) ? regroup_after(groups, action) : &action + 1;
}

const Action* regroup_after(LaneGroups& groups, const Action& action) {
  Gang& gang = Gang::of(groups);
  gang.count_until(action.pc + 1);
  gang.for_each_member([&](Warp& warp) {
    warp.pc = action.pc + 1;
    warp.rank = gang.code[action.pc].next_rank;
    meet_waiting_path(warp);
  });
  return gang.regroup();
}

const Action* pass_barrier(LaneGroups& groups, const Action& action) {
  Gang& gang = Gang::of(groups);
  const bool is_idle = groups.all()[0].warp->block->barriers[0].arrived == 0;
  return is_idle && gang.is_whole_block() ? &action + 1 : gang.run_handler(action.pc);
}

const Action* exit_together(LaneGroups& groups, const Action& action) {
  Gang& gang = Gang::of(groups);
  Block& block = *groups.all()[0].warp->block;
  if (block.cluster != nullptr || !gang.is_whole_block()) return gang.run_handler(action.pc);
  gang.count_until(action.pc + 1);
  gang.for_each_member([](Warp& warp) { warp.status = Warp::Status::Exited; });
  block.live_warps = 0;
  return nullptr;
}

template <bool kIfZero>
const Action* branch_by_scalar(LaneGroups& groups, const Action& action) {
  Gang& gang = Gang::of(groups);
  const Instruction& instruction = gang.code[action.pc];
  const Operand tested = instruction.sources[0];
  bool any = false;
  bool all = true;
  gang.for_each_member([&](const Warp& warp) {
    const bool jumps = (read_uniform(warp, tested) == 0) == kIfZero;
    any |= jumps;
    all &= jumps;
  });
  if (!any) return &action + 1;
  return all ? gang.jump(action.pc, instruction.next_rank) : gang.run_handler(action.pc);
}
template const Action* branch_by_scalar<false>(LaneGroups&, const Action&);
template const Action* branch_by_scalar<true>(LaneGroups&, const Action&);

template <bool kHasRanks>
const Action* branch_by_lanes(LaneGroups& groups, const Action& action) {
  Gang& gang = Gang::of(groups);
  u32 leaving = 0;
  u32 staying = 0;
  for (const LaneGroup& group : groups.all()) {
    const u32 taking = action.active_in(group) & group.mask_at(action.sources[0]);
    leaving |= taking;
    staying |= group.lanes[0] & ~taking;
  }
  if (leaving == 0) return &action + 1;
  const Instruction& instruction = gang.code[action.pc];
  return staying == 0 ? gang.jump(action.pc, kHasRanks ? instruction.target_rank : instruction.next_rank)
                      : gang.run_handler(action.pc);
}
template const Action* branch_by_lanes<false>(LaneGroups&, const Action&);
template const Action* branch_by_lanes<true>(LaneGroups&, const Action&);

}  // namespace heddle
