#include "isa/check/ordering.hpp"

#include <algorithm>

namespace heddle {

void Ordering::Clock::join(const Clock& other) {
  of_warps.resize(std::max(of_warps.size(), other.of_warps.size()));
  for (size_t at = 0; at < other.of_warps.size(); ++at) of_warps[at].join(other.of_warps[at]);
  acquired = std::max(acquired, other.acquired);
}

Ordering::Order Ordering::order_of(const Moment& earlier, const Warp& warp, u32 lane) const {
  const u64 in_block = earlier.warp - (number_in_grid(warp) - warp.index);
  if (in_block == warp.index && (!has_independent_lanes_ || earlier.lane == lane)) return Order::Before;
  const BlockClocks& clocks = blocks_.at(warp.block);
  const Clock& clock = clocks.warps[warp.index];
  const bool is_in_block = in_block < clock.of_warps.size();
  if (in_block == warp.index) {
    const auto& [all_met, of_lanes] = clocks.lanes[warp.index];
    if (earlier.time < all_met || (!of_lanes.empty() && earlier.time < of_lanes[lane][earlier.lane]))
      return Order::Before;
  } else if (is_in_block && earlier.time < clock.of_warps[in_block].over) {
    return Order::Before;
  }
  if (earlier.time >= clock.acquired) return Order::Concurrent;
  const auto found = published_.find(earlier.warp);
  if (found == published_.end() || earlier.time >= found->second.over) return Order::Concurrent;
  return is_in_block || warp.block->cluster != nullptr || earlier.time < found->second.fenced ? Order::Before
                                                                                              : Order::Unfenced;
}

void Ordering::begin_block(const Block& block) {
  const size_t warps = block.warps.size();
  blocks_[&block] = {std::vector(warps, Clock{std::vector<Past>(warps)}), std::vector<LaneClocks>(warps), {}, {}};
}

Ordering::Clock& Ordering::tick(const Warp& warp) {
  Clock& clock = blocks_.at(warp.block).warps[warp.index];
  clock.of_warps[warp.index].over = ++now_;
  return clock;
}

void Ordering::meet(const Warp& warp, Mask lanes) {
  if (!has_independent_lanes_) return;
  auto& [all_met, of_lanes] = blocks_.at(warp.block).lanes[warp.index];
  ++now_;
  lanes &= low_bits(LaneClocks::kLanes);
  if (lanes == low_bits(LaneClocks::kLanes)) {
    all_met = now_;
    return;
  }
  of_lanes.resize(LaneClocks::kLanes);
  std::array<Time, LaneClocks::kLanes> known{};
  for (const u32 lane : Bits{lanes}) {
    std::ranges::transform(known, of_lanes[lane], known.begin(), std::ranges::max);
    known[lane] = now_;
  }
  for (const u32 lane : Bits{lanes}) of_lanes[lane] = known;
}

// It also covers the stores of other warps that a barrier has put before it.
void Ordering::fence(const Warp& warp) {
  for (Past& past : tick(warp).of_warps) past.fenced = past.over;
}

void Ordering::publish(const Warp& warp) {
  u64 number = number_in_grid(warp) - warp.index;
  for (const Past& known : tick(warp).of_warps) {
    if (known.over != 0) published_[number].join(known);
    ++number;
  }
}

void Ordering::acquire(const Warp& warp, Time written) {
  Time& acquired = blocks_.at(warp.block).warps[warp.index].acquired;
  acquired = std::max(acquired, written + 1);
}

void Ordering::arrive(const Warp& warp) { blocks_.at(warp.block).barriers.at(warp.barrier).join(tick(warp)); }
void Ordering::exit(const Warp& warp) { blocks_.at(warp.block).exited.join(tick(warp)); }

void Ordering::open(const Block& block, u32 barrier, std::span<const u32> warps) {
  BlockClocks& clocks = blocks_.at(&block);
  Clock& arrived = clocks.barriers.at(barrier);
  arrived.join(clocks.exited);
  for (const u32 warp : warps) clocks.warps[warp].join(arrived);
  arrived = {};
}

}  // namespace heddle
