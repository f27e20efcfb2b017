// What is known of a launch once it has ended.
#pragma once

#include "sim/chip/occupancy.hpp"
#include "sim/stats/counters.hpp"

namespace heddle {

struct LaunchResult {
  std::string kernel;
  std::string isa;
  Dim3 grid{};
  Dim3 block{};
  Resources resources;
  u64 shared_bytes = 0;  // Of a block, static and dynamic.
  Occupancy occupancy;

  bool timed = false;
  u32 warp_size = 32;
  Cycles cycles = 0;
  Counters counters{};
  u64 launches = 1;  // More if this is the sum of several of the same shape.
};

struct Total {
  Cycles cycles = 0;
  Counters counters;
};

inline Total total_of(const std::vector<LaunchResult>& results) {
  Total total;
  for (const LaunchResult& result : results) {
    total.cycles += result.cycles;
    total.counters += result.counters;
  }
  return total;
}

}  // namespace heddle
