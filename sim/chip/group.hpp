// Cores that can affect one another within a window, and so are simulated together: a TPC, or CUs that share caches.
#pragma once

#include "sim/core/core.hpp"

namespace heddle {

class Group {
 public:
  Group(const GpuConfig& config, const DeviceMemory& memory, u32 first_core, u32 core_count) : commons(memory) {
    const PolicyMaker policies{config, commons.counters};
    ReadOnlyCache* constants = nullptr;
    ReadOnlyCache* instructions = nullptr;
    for (u32 index = 0; index < core_count; ++index) {
      if (index == 0 || !config.constant.per_group)
        constants = &caches_.emplace_back(config.constant, Client::ConstantCache, policies);
      if (index == 0 || !config.instruction.per_group)
        instructions = &caches_.emplace_back(config.instruction, Client::InstructionCache, policies);
      cores.push_back(std::make_unique<Core>(config, first_core + index, commons, *constants, *instructions));
    }
  }

  Cycles next_time() const {
    Cycles earliest = kNever;
    for (const auto& core : cores) earliest = std::min(earliest, core->next_time());
    return earliest;
  }

  void run_until(Cycles end) {
    for (const auto& core : cores) core->warm_host(end);
    for (Cycles now = next_time(); now < end; now = next_time()) {
      for (const auto& core : cores) {
        if (core->next_time() <= now) core->run(now);
      }
    }
  }

  GroupCommons commons;
  std::vector<std::unique_ptr<Core>> cores;

 private:
  std::deque<ReadOnlyCache> caches_;
};

}  // namespace heddle
