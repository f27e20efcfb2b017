// The hardware of one GPU. It only owns the components; assemble.cpp says which there are and how they are joined.
#pragma once

#include <deque>

#include "sim/core/core.hpp"
#include "sim/interconnect/crossbar.hpp"

namespace heddle {

// Cores that can affect one another without going through the crossbar: a TPC, or CUs that share caches.
struct CoreGroup {
  explicit CoreGroup(const DeviceMemory& memory) : shared(memory) {}

  SharedResources shared;
  Link link;  // Used only if network.per_group is set.
  Crossbar::CoreTerminal* terminal = nullptr;
  Lockstep<Core> cores;
};

// L2 slices and the DRAM channels behind them, which share nothing with any others.
struct MemoryPartition {
  MemoryPartition(const GpuConfig& config, Crossbar& crossbar, CounterBank& bank)
      : counters(bank), map(config, bank.policies()), terminal(crossbar.add_partition()) {}

  CounterBank& counters;
  AddressMap map;
  Crossbar::MemoryTerminal& terminal;
  Lockstep<Clocked> parts;
};

class Chip {
 public:
  // There are no links if it is the only card.
  Chip(const GpuConfig& of_config, const AddressSpace& space, CardLinks* links);
  Chip(const Chip&) = delete;
  Chip& operator=(const Chip&) = delete;

  // Makes a component that lasts as long as the chip.
  template <class Component, class... Arguments>
  Component& add(Arguments&&... arguments) {
    const auto component = std::make_shared<Component>(std::forward<Arguments>(arguments)...);
    components_.push_back(component);
    if constexpr (std::derived_from<Component, MemoryLevel>) levels_.push_back(component.get());
    return *component;
  }

  // For a launch that starts while no other runs.
  void begin_launch(const LaunchShape& shape) {
    for (MemoryLevel* level : levels_) level->begin_launch(shape);
    for (Core* core : cores) core->begin_launch(shape);
  }
  void flush(LaunchId writer) {
    for (MemoryLevel* level : levels_) level->flush(writer);
  }

  const GpuConfig& config;
  CounterBanks counters;
  CounterBank& dispatch_counters;
  Crossbar crossbar;
  std::deque<CoreGroup> groups;
  std::deque<MemoryPartition> partitions;
  std::vector<Core*> cores;  // On RDNA, workgroup processors.

 private:
  std::vector<std::shared_ptr<void>> components_;
  std::vector<MemoryLevel*> levels_;
};

}  // namespace heddle
