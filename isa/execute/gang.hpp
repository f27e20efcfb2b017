// Without timing, the warps of a block that are at one instruction run it together, as a gang. They then share the cost
// of finding the next action, and of counting. Nothing in a Warp but its registers is kept up to date meanwhile.
#pragma once

#include "isa/execute/action.hpp"

namespace heddle {

struct InstructionCounts {
  u64 warp_instructions = 0;
  u64 vector_instructions = 0;
  u64 thread_instructions = 0;
};

// The log holds every lane of an atomic until it commits, so a loop of them could fill the host's memory. Once the log
// is full, a warp that adds to it must wait for the commit.
inline bool has_overfilled(const StoreLog& log, u64 late_lanes_before) {
  constexpr u64 kFullLanes = 16384;
  return log.late_lanes() > std::max(late_lanes_before, kFullLanes);
}

// Runs warps of one block until each waits, ends, or has run as many operations as its entry in `until` says.
// `executed` counts each one's operations. A warp may go past its limit, as far as its next branch.
// One that overfills the log has its limit cut short.
void run_in_gangs(std::span<Warp> warps, std::span<u64> executed, std::span<u64> until, InstructionCounts& counts);

// For fast-forwarding warps that are at one instruction, and fit in a gang. It stops before an instruction that
// involves other warps, and leaves the clock alone. Gives the number of operations of each.
u64 run_ahead_together(std::span<Warp* const> warps, u64 operations);

// What the active lanes have in a row of addresses.
struct AddressSurvey {
  // Each eight lanes often share an address, or take words one after another.
  enum class Eights : u8 { OneAddress, Runs, Scattered };

  u32 least = 0, most = 0;
  u32 differing_bits = 0;
  u32 high_word = 0;
  Eights eights = Eights::Scattered;
  bool has_one_high_word = true;
};

// Unrolled code uses one register for many accesses, so a gang keeps its latest surveys while it runs straight on.
struct SurveyCache {
  static constexpr size_t kEntries = 8;

  std::array<u32, kEntries> keys{};  // Zero for none.
  std::array<AddressSurvey, kEntries> surveys;
};
SurveyCache& surveys_of(LaneGroups& gang);

// The actions that only a gang runs.
const Action* run_handler(LaneGroups& groups, const Action& action);
const Action* apply_guard(LaneGroups& groups, const Action& action);
const Action* reload_exec(LaneGroups& groups, const Action& action);
// After an instruction that changes a warp's rank, or may have made it wait.
const Action* meet_waiting_paths(LaneGroups& groups, const Action& action);
const Action* regroup_after(LaneGroups& groups, const Action& action);
// Where all go the same way, these need not look at each warp.
const Action* pass_barrier(LaneGroups& groups, const Action& action);
const Action* exit_together(LaneGroups& groups, const Action& action);
template <bool kIfZero>
const Action* branch_by_scalar(LaneGroups& groups, const Action& action);
template <bool kHasRanks>
const Action* branch_by_lanes(LaneGroups& groups, const Action& action);

}  // namespace heddle
