// Builds a GPU from its config. A level in brackets is there only if the config asks for it.
//
//   core ─ L1 ─ port ─ (TLB) ─ (MMU) ─ cluster port ─ crossbar ─ (cluster cache) ─ L2 slice ─ bus ─ (L3) ─ DRAM channel
//                                                        │                            │
//                                                 (other cards)                (other chiplets)
//
// A plug-in may add a level below the L1, and one below the bus.
#include "sim/chip/chip.hpp"
#include "sim/interconnect/chiplet_links.hpp"
#include "sim/interconnect/memory_bus.hpp"
#include "sim/interconnect/slice_router.hpp"
#include "sim/interconnect/store_path.hpp"
#include "sim/memory/cluster_caches.hpp"
#include "sim/memory/dram_channel.hpp"
#include "sim/memory/last_level_cache.hpp"
#include "sim/memory/plugin_level.hpp"
#include "sim/memory/request_coalescer.hpp"
#include "sim/memory/tlb.hpp"

namespace heddle {
namespace {

// Joins levels from the top down. Those that have work of their own to do join `clocked`.
class Stack {
 public:
  Stack(MemoryLevel& top, Lockstep<Clocked>& clocked) : bottom_(&top), clocked_(clocked) {}

  template <class Level>
  Level& then(Level& level) {
    connect(*std::exchange(bottom_, &level), level);
    if constexpr (std::derived_from<Level, Clocked>) clocked_.add(level);
    return level;
  }

 private:
  MemoryLevel* bottom_;
  Lockstep<Clocked>& clocked_;
};

struct ReadOnlyCaches {
  ReadOnlyCache* constants = nullptr;
  ReadOnlyCache* instructions = nullptr;
};

// `caches` are those of the group's previous core, if it has one.
void add_core(Chip& chip, CoreGroup& group, ReadOnlyCaches& caches) {
  const GpuConfig& config = chip.config;
  CounterBank& counters = chip.counters.add();
  if (group.terminal == nullptr) group.terminal = &chip.crossbar.add_group({config, counters.policies()});
  if (caches.constants == nullptr || !config.constant.per_group)
    caches.constants = &chip.add<ReadOnlyCache>(config.constant, Request::Purpose::Constants, counters.policies());
  if (caches.instructions == nullptr || !config.instruction.per_group)
    caches.instructions = &chip.add<ReadOnlyCache>(config.instruction, Request::Purpose::Code, counters.policies());

  std::vector<MemoryPath> paths;
  Lockstep<Clocked> clocked_levels;
  while (paths.size() < config.chip.cores_per_processor) {
    auto& l1 = chip.add<L1Cache>(config, counters);
    Stack stack(l1, clocked_levels);
    if (config.l1.level_below != "none")
      stack.then(chip.add<PluginLevel>(config, PluginLevel::Position::BelowL1, counters));
    Link& link = config.network.per_group ? group.link : chip.add<Link>();
    auto& port = stack.then(chip.add<CorePort>(config, link, counters));
    if (config.tlb.entries != 0) stack.then(chip.add<Tlb>(config.tlb, counters));
    stack.then(*group.terminal);
    chip.crossbar.add_core(port);
    paths.push_back({l1, *caches.constants, *caches.instructions, port});
  }

  auto& core = chip.add<Core>(config, chip.cores.size(), group.shared, paths, counters);
  for (Clocked* level : clocked_levels.parts()) core.add_level(*level);
  group.cores.add(core);
  chip.cores.push_back(&core);
}

// Within a cycle, data comes back from DRAM and from other chiplets first, and then requests go down.
void add_partition(Chip& chip) {
  const GpuConfig& config = chip.config;
  const u32 number = chip.partitions.size();
  MemoryPartition& partition = chip.partitions.emplace_back(config, chip.crossbar, chip.counters.add());
  const AddressMap& map = partition.map;
  CounterBank& counters = partition.counters;

  auto& bus = chip.add<MemoryBus>(map);
  partition.parts.add(bus);
  ChipletLinks* const links = config.l2.chiplets > 1 ? &chip.add<ChipletLinks>(config, map, counters) : nullptr;
  if (links != nullptr) partition.parts.add(*links);

  Stack stack(partition.terminal, partition.parts);
  if (config.cluster_code_cache.size != 0)
    stack.then(chip.add<ClusterCaches>(config, ClusterCaches::Holds::CodeAndConstants, map.partitions, counters));
  if (config.cluster_cache.size != 0)
    stack.then(chip.add<ClusterCaches>(config, ClusterCaches::Holds::AllReads, map.partitions, counters));
  if (config.l2.coalesced_loads > 1) stack.then(chip.add<RequestCoalescer>(config, counters));
  auto& router = stack.then(chip.add<SliceRouter>(map));

  for (u32 chiplet = 0; chiplet < config.l2.chiplets; ++chiplet) {
    for (u32 column = 0; column < map.slices; ++column) {
      auto& slice = chip.add<L2Slice>(
          config, map, SlicePosition{chiplet, column, (chiplet * map.slices + column) * map.partitions + number},
          chip.counters.add());
      if (config.l2.store_bytes_per_cycle != 0) {
        auto& store_path = chip.add<StorePath>(config, counters);
        router.add_slice(store_path);
        connect(store_path, slice);
        partition.parts.add(store_path);
      } else {
        router.add_slice(slice);
      }
      bus.add_slice(slice);
      if (links != nullptr) links->add_slice(slice);
      partition.parts.add(slice);
    }
  }

  for (u32 index = 0; index < map.channels; ++index) {
    auto& channel = chip.add<DramChannel>(config, map, index * map.partitions + number, counters);
    MemoryLevel* top = &channel;
    const auto put_on_top = [&](MemoryLevel& level) { connect(level, *std::exchange(top, &level)); };
    if (config.l3.size != 0) put_on_top(chip.add<LastLevelCache>(config, counters));
    if (config.l2.level_below != "none")
      put_on_top(chip.add<PluginLevel>(config, PluginLevel::Position::BelowL2, counters));
    bus.add_channel(*top);
    partition.parts.add(channel);
  }
}

void assemble(Chip& chip, const DeviceMemory& memory, CardLinks* links) {
  const ChipConfig& layout = chip.config.chip;
  while (chip.cores.size() < layout.processors()) {
    CoreGroup& group = chip.groups.emplace_back(memory);
    ReadOnlyCaches caches;
    while (group.cores.parts().size() < layout.processors_per_group() && chip.cores.size() < layout.processors())
      add_core(chip, group, caches);
  }
  while (chip.partitions.size() < chip.crossbar.partitions()) add_partition(chip);
  if (links != nullptr)
    chip.crossbar.add_peer_cards(chip.add<PeerCardPort>(chip.config, memory, *links, chip.counters));
}

}  // namespace

Chip::Chip(const GpuConfig& of_config, const AddressSpace& space, CardLinks* links)
    : config(of_config), counters(config), dispatch_counters(counters.add()), crossbar(config, space, counters) {
  assemble(*this, space.memory, links);
}

}  // namespace heddle
