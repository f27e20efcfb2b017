#include "isa/check/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace heddle {

std::string_view name_of(Finding::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"shared_race", "global_race", "uninitialised_read",
                                                           "divergent_barrier", "misaligned_access", "missing_wait",
                                                           "missing_fence", "inactive_lane", "shared_overrun"});
  return kNames.at(static_cast<size_t>(kind));
}

void Findings::add(Finding::Kind kind, const Instruction& first, const Instruction& second,
                   const std::function<std::string()>& describe) {
  const auto [entry, is_new] = by_instructions_.try_emplace({kind, &first, &second}, findings_.size());
  if (is_new) {
    std::vector lines = {first.source};
    if (second.source != first.source) lines.push_back(second.source);
    const auto is_same = [&](const Finding& other) {
      return other.kind == kind && first.source.line != 0 && std::ranges::is_permutation(other.lines, lines);
    };
    entry->second = std::ranges::find_if(findings_, is_same) - findings_.begin();
    if (entry->second == findings_.size()) findings_.push_back({kind, describe(), lines, 0});
  }
  ++findings_[entry->second].count;
}

std::vector<Finding> Findings::list() const {
  std::vector<Finding> kept = findings_;
  std::erase_if(kept, [&](const Finding& read) {
    return read.kind == Finding::Kind::UninitialisedRead && std::ranges::any_of(findings_, [&](const Finding& race) {
             return (race.kind <= Finding::Kind::GlobalRace || race.kind == Finding::Kind::SharedOverrun) &&
                    std::ranges::count(race.lines, read.lines[0]) != 0;
           });
  });
  return kept;
}

std::string describe_thread(const Launch& launch, u64 warp, u32 lane) {
  const u32 warps = launch.warps_per_block();
  return fmt::format("thread {} of block {}",
                     describe(coordinates(warp % warps * launch.kernel->warp_size + lane, launch.block)),
                     describe(launch.position_of(warp / warps)));
}

}  // namespace heddle
