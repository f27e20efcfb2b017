// Which of a launch's accesses must come before which. Time is a count of the acts of synchronisation so far.
//
// A thread's own instructions are in order, and so are a warp's where its lanes run in lockstep. Elsewhere lanes are
// ordered when they meet, as at a __syncwarp. Within a block, vector clocks follow the barriers. Anywhere, a warp
// publishes its past with an atomic, and another sees that once it has read what an atomic wrote later. That last rule
// does not ask whose atomic it was, so it can miss a race but never invents one.
#pragma once

#include <unordered_map>

#include "isa/check/findings.hpp"

namespace heddle {

class Ordering {
 public:
  using Time = u32;
  // What is unfenced was published to another block, but its stores may not have arrived.
  enum class Order : u8 { Concurrent, Unfenced, Before };
  struct Moment {
    u64 warp;  // In the grid.
    u32 lane;
    Time time;
  };

  explicit Ordering(bool has_independent_lanes = false) : has_independent_lanes_(has_independent_lanes) {}

  Time now() const { return now_; }
  bool has_independent_lanes() const { return has_independent_lanes_; }
  // Of what a thread did then, and all that this lane does from now on.
  Order order_of(const Moment& earlier, const Warp& warp, u32 lane) const;

  void begin_block(const Block& block);
  void meet(const Warp& warp, Mask lanes);
  void fence(const Warp& warp);
  void publish(const Warp& warp);
  // It has read what was written at that time, just before the writer published.
  void acquire(const Warp& warp, Time written);

  void arrive(const Warp& warp);
  void exit(const Warp& warp);
  // These warps of the block go on from a barrier.
  void open(const Block& block, u32 barrier, std::span<const u32> warps);

 private:
  // How much of a warp's past is known to be over, and how much of that has also passed a fence.
  struct Past {
    Time over = 0, fenced = 0;

    void join(const Past& other) { *this = {std::max(over, other.over), std::max(fenced, other.fenced)}; }
  };
  struct Clock {
    std::vector<Past> of_warps;  // In the block.
    Time acquired = 0;

    void join(const Clock& other);
  };
  struct LaneClocks {
    static constexpr u32 kLanes = 32;

    Time all_met = 0;
    std::vector<std::array<Time, kLanes>> of_lanes;  // Empty until only some have met.
  };
  struct BlockClocks {
    std::vector<Clock> warps;
    std::vector<LaneClocks> lanes;
    std::array<Clock, Block::kBarriers> barriers;
    Clock exited;
  };

  Clock& tick(const Warp& warp);

  bool has_independent_lanes_;
  Time now_ = 0;
  std::unordered_map<const Block*, BlockClocks> blocks_;
  std::unordered_map<u64, Past> published_;  // By warp of the grid.
};

}  // namespace heddle
