// What the checker has found. A bug is described once, however many threads have it.
#pragma once

#include <map>

#include "isa/execute/warp.hpp"

namespace heddle {

struct Finding {
  enum class Kind : u8 {
    SharedRace,
    GlobalRace,
    UninitialisedRead,
    DivergentBarrier,
    MisalignedAccess,
    MissingWait,
    MissingFence,
    InactiveLane,
    SharedOverrun
  };

  Kind kind;
  std::string message;
  std::vector<SourceLine> lines;
  u64 count = 1;
};

// "shared_race"
std::string_view name_of(Finding::Kind kind);

class Findings {
 public:
  // `describe` gives the message, and is called only if the source lines have no such finding yet.
  void add(Finding::Kind kind, const Instruction& first, const Instruction& second,
           const std::function<std::string()>& describe);

  // A read that races may well come first. It is then reported only as a race, and likewise an overrun.
  std::vector<Finding> list() const;

 private:
  std::vector<Finding> findings_;
  std::map<std::tuple<Finding::Kind, const Instruction*, const Instruction*>, size_t> by_instructions_;
};

// A thread by its warp's number in the whole grid: "thread (3, 0, 0) of block (1, 0, 0)".
std::string describe_thread(const Launch& launch, u64 warp, u32 lane);

inline u64 number_in_grid(const Warp& warp) { return warp.block->number * warp.block->warps.size() + warp.index; }

inline std::string describe_thread(const Warp& warp, u32 lane) {
  return describe_thread(*warp.block->launch, number_in_grid(warp), lane);
}

inline bool operator==(const SourceLine& first, const SourceLine& second) {
  return first.line == second.line && first.file == second.file;
}

}  // namespace heddle
