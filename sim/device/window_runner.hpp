// Advances a chip a window at a time, on any number of host threads. Nothing that leaves a group of cores comes back,
// and no freed slot gets a block, in less than a window. So the groups run alone, then the partitions do, and the
// crossbar carries their messages across in between. The hardware is never told how long a window is.
#pragma once

#include "isa/support/workers.hpp"
#include "sim/device/host_prefetcher.hpp"

namespace heddle {

class WindowRunner {
 public:
  WindowRunner(Chip& chip, Workers& workers, Cycles longest_window);

  // When the next window would start; never if nothing is left to happen.
  Time next_time() const;
  // Runs the window from `start`, but not past `limit`, and gives the blocks that ended in it, in order of time.
  std::span<const BlockEnd> run_window(Time start, Time limit);
  Time done_until() const { return done_until_; }

  bool is_block_about_to_end() const { return !block_ends_.next_time().is_never(); }

  // Counts the commits that changed memory.
  u64 memory_version() const { return memory_version_; }
  void note_outside_change() { ++memory_version_; }

 private:
  static u64 by_core(const BlockEnd& ended) { return ended.core; }

  void run_groups(Time end);
  void run_partitions(Time end);

  Chip& chip_;
  Workers& workers_;
  Cycles lead_;  // Partitions run ahead of the cores by the time that a request takes to reach them.
  Cycles window_;
  Time done_until_;
  u64 memory_version_ = 0;
  std::vector<std::pair<MemoryPartition*, HostPrefetcher::PartitionQueues>> partitions_;
  std::vector<u32> busy_partitions_;
  std::vector<CoreGroup*> busy_groups_;
  std::vector<StoreLog*> busy_logs_;
  EventQueue<BlockEnd, by_core> block_ends_;  // A core knows of an end before it comes.
  std::vector<BlockEnd> ended_blocks_;
};

}  // namespace heddle
