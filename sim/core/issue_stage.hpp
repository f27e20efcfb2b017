// One warp scheduler with its pipes: a sub-core or SIMD. It knows when each warp wakes and which pipe it wants.
#pragma once

#include "isa/semantics/bits.hpp"
#include "sim/policy/registry.hpp"

namespace heddle {

// When each pipe can next take an operation.
using PipeTimes = std::array<Cycles, kUnits>;

class IssueStage {
 public:
  // `shared_pipes` are the times of the pipes that the whole core shares.
  IssueStage(const PolicyMaker& policies, const PipeTimes& shared_pipes)
      : gates(shared_pipes), policy_(policies.make<policy::WarpScheduler>(policies.config.core.scheduler)) {}

  policy::WarpScheduler& scheduler() { return *policy_; }

  u32 resident_warps() const { return count_bits(resident_); }
  WarpId admit() {
    const WarpId warp = lowest_bit(~resident_);
    resident_ |= bit(warp);
    arrival_[warp] = ++arrivals_;
    policy_->started(warp);
    return warp;
  }
  void release(WarpId warp) { resident_ &= ~bit(warp); }

  void wake_at(WarpId warp, Cycles time, u8 pipe) {
    size_t place = ++soonest_;
    for (; sleepers_[place - 1].time < time; --place) sleepers_[place] = sleepers_[place - 1];
    sleepers_[place] = {time, warp, pipe};
    look_again(time);
  }

  void look_again(Cycles time) { next_time = minimum(next_time, maximum(time, next_turn)); }

  // The warps that could issue now.
  u64 candidates(Cycles now) {
    while (sleepers_[soonest_].time <= now) {
      const Sleeper& woken = sleepers_[soonest_--];
      ready_[woken.pipe] |= bit(woken.warp);
      wanted_pipes_ |= bit(woken.pipe);
    }
    u64 warps = 0;
    for (const u32 pipe : Bits{wanted_pipes_})
      warps |= ready_[pipe] & -u64{maximum(pipe_free[pipe], gates[pipe]) <= now};
    return warps;
  }

  // The warps that may issue before then, unless memory answers one that is parked.
  u64 awake_before(Cycles end) const {
    u64 warps = resident_ & ~parked;
    for (u32 place = 1; place <= soonest_ && sleepers_[place].time >= end; ++place)
      warps &= ~bit(sleepers_[place].warp);
    return warps;
  }

  // False if the scheduler gives up the turn.
  bool pick(u64 candidates, Cycles now, WarpId& warp) {
    constexpr u32 kMostIdleTurns = 1'000'000;
    warp = policy_->pick({candidates, candidates & ready_[static_cast<size_t>(Unit::Memory)], arrival_.data(), now});
    if (warp < 64 && (candidates & bit(warp)) != 0) [[likely]] {
      idle_turns_ = 0;
      return true;
    }
    if (warp != policy::WarpScheduler::kNone) blame_policy("warp scheduler", "picked a warp that is not ready");
    if (++idle_turns_ == kMostIdleTurns) blame_policy("warp scheduler", "has given up a million turns in a row");
    return false;
  }

  void issued(WarpId warp, u8 pipe) {
    ready_[pipe] &= ~bit(warp);
    wanted_pipes_ &= ~(u64{ready_[pipe] == 0} << pipe);
  }

  void plan_next_turn() {
    Cycles earliest = sleepers_[soonest_].time;
    for (const u32 pipe : Bits{wanted_pipes_}) earliest = minimum(earliest, maximum(pipe_free[pipe], gates[pipe]));
    next_time = maximum(earliest, next_turn);
  }

  Cycles next_time = kNever;
  Cycles next_turn = 0;
  u64 parked = 0;  // The warps that wait for something whose end is not known yet.
  const PipeTimes& gates;
  PipeTimes pipe_free{};

 private:
  struct Sleeper {
    Cycles time = kNever;
    u32 warp = 0;
    u32 pipe = 0;
  };

  u32 soonest_ = 0;  // Of the sleepers.
  u64 wanted_pipes_ = 0;
  std::unique_ptr<policy::WarpScheduler> policy_;
  u32 idle_turns_ = 0;
  std::array<u64, kUnits> ready_{};
  std::array<Sleeper, 65> sleepers_{};  // By falling time. The first never wakes.
  std::array<u64, 64> arrival_{};
  u64 resident_ = 0;
  u64 arrivals_ = 0;
};

}  // namespace heddle
