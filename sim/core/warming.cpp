// Between two of a core's windows, the other cores push its state out of the host's cache. Met one by one, the misses
// would take much of the run, so the core asks for all that it is likely to need at once. This changes no result.
#include "sim/core/core.hpp"

namespace heddle {

// Each round reads only what the one before has asked for. Records have their busiest fields first.
[[gnu::flatten]] void Core::warm_host(Cycles end) {
  for (u32 stage = 0; stage < stages_.size(); ++stage) due_[stage] = stages_[stage].awake_before(end);
  for (const auto& pipes : pipes_) {
    for (const Request& response : pipes->network.arrivals_before(end)) {
      const u32 stage = response.warp / kPlaces;
      due_[stage] |= stages_[stage].parked & bit(response.warp % kPlaces);
    }
    pipes->load_store.warm_host(end, Cache::Part::Line);
  }
  const auto for_each_due = [&](const auto& visit) {
    for (u32 stage = 0; stage < due_.size(); ++stage) {
      for (const u32 id : Bits{due_[stage]}) visit(warp_at(stage, id));
    }
  };
  for_each_due([](const ResidentWarp& resident) { ask_host_for(&resident, 192); });

  for_each_due([](const ResidentWarp& resident) {
    ask_host_for(resident.warp, 128);
    resident.dependences.warm_host();
  });
  for (const auto& pipes : pipes_) pipes->load_store.warm_host(end, Cache::Part::Waiter);

  for_each_due([](const ResidentWarp& resident) {
    // Of many registers, a window uses too few for this to pay.
    constexpr i64 kMostWords = 2048;
    if (!resident.wait.is_known()) return;  // Its answer is still some way from its registers.
    const Warp& warp = *resident.warp;
    __builtin_prefetch(warp.scalars);
    if (warp.scalars - warp.vectors > kMostWords) return;
    for (const u32* line = warp.vectors; line < warp.scalars; line += kHostLineWords) __builtin_prefetch(line, 0, 2);
  });
}

}  // namespace heddle
