// Tells the ordering where a warp's lanes meet, and where its stores are known to have arrived.
#pragma once

#include "isa/check/ordering.hpp"

namespace heddle {

class MeetingFinder {
 public:
  explicit MeetingFinder(Ordering& ordering) : ordering_(ordering) {}

  void begin_launch(const Kernel& kernel) { counts_stores_ = kernel.isa == "amdgcn"; }
  void begin_block(const Block& block) { stores_in_flight_[&block].assign(block.warps.size(), 0); }
  void executing(const Warp& warp, const Instruction& instruction);
  void executed(const Warp& warp, const Instruction& instruction);

 private:
  void follow_counters(const Warp& warp, const Instruction& instruction);

  Ordering& ordering_;
  bool counts_stores_ = false;
  std::unordered_map<const Block*, std::vector<u8>> stores_in_flight_;  // For each warp, their wait counters.
};

}  // namespace heddle
