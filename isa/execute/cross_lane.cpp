#include "isa/execute/cross_lane.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "isa/execute/operands.hpp"

namespace heddle {
namespace {

// One source, with the storage that it may need.
class Lanes {
 public:
  Lanes(const Warp& warp, const Operand& operand) : words_(read_lanes(warp, operand, false, scratch_).low) {}
  u32 operator[](size_t lane) const { return words_[lane]; }
  const u32* data() const { return words_; }

 private:
  Rows scratch_;
  const u32* words_;
};

template <class ValueOf>
void write_each_lane(const Warp& warp, const Operand& result, const ValueOf& value_of) {
  Rows rows;
  for_each_lane(warp, [&](size_t lane) { rows.low[lane] = value_of(lane); });
  write_lanes(warp, result, rows);
}

u64 uniform_special(const Warp& warp, Special which) {
  const Block& block = *warp.block;
  if (which < Special::BlockX) return block.launch->special(which);
  if (which <= Special::InClusterZ) {
    const u32 axis = (static_cast<u32>(which) - static_cast<u32>(Special::BlockX)) % 3;
    if (which <= Special::BlockZ) return block.position[axis];
    const u32 size = block.launch->cluster[axis];
    return which <= Special::ClusterZ ? block.position[axis] / size : block.position[axis] % size;
  }
  if (which == Special::ClusterRank) return block.number % volume(block.launch->cluster);
  if (which == Special::WarpInBlock) return warp.index;
  if (which <= Special::Clock) return which == Special::Core ? block.core : warp.port->now;
  const f64 ticks_per_us = which == Special::Nanoseconds ? 1000 : 100;
  return static_cast<u64>(static_cast<f64>(warp.port->now) * ticks_per_us / block.launch->clock_mhz);
}

u32 lane_special(Special which, u32 lane) {
  switch (which) {
    case Special::LanesBelow: return low_bits(lane);
    case Special::LanesUpTo: return low_bits(lane + 1);
    case Special::LaneBit: return bit(lane);
    case Special::LanesFrom: return ~low_bits(lane);
    case Special::LanesAbove: return ~low_bits(lane + 1);
    default: return lane;
  }
}

// Gives each lane the sum of its thread's coordinates, each times its weight.
HEDDLE_VECTORISED void read_thread_index(const Warp& warp, const Operand& result, const Dim3& weights) {
  const Dim3 size = warp.block->launch->block;
  const u32 number = warp.index * warp.lanes();
  Dim3 thread = {number % size[0], number / size[0] % size[1], number / size[0] / size[1]};
  // Lanes come a run along x at a time.
  Rows rows;
  for (u32 lane = 0; lane < warp.lanes();) {
    const u32 run = std::min(size[0] - thread[0], warp.lanes() - lane);
    const u32 first = std::inner_product(thread.begin(), thread.end(), weights.begin(), 0U);
    const u32 rise = weights[0];
    u32* const into = &rows.low[lane];
    for (size_t offset = 0; offset < run; ++offset) into[offset] = first + rise * static_cast<u32>(offset);
    lane += run;
    thread = thread[1] + 1 == size[1] ? Dim3{0, 0, thread[2] + 1} : Dim3{0, thread[1] + 1, thread[2]};
  }
  write_lanes(warp, result, rows);
}

u32 permuted_lane(const Instruction& instruction, u32 lane, u32 address) {
  const u32 reach = instruction.sources[2].value;
  return (lane & -reach) | ((address + instruction.memory.offset) / 4 & (reach - 1));
}

// Each lane takes the word of the lane that it names.
void permute(const Warp& warp, const Operand& result, const u32* words, const Row& sources) {
  Rows rows;
  for_each_group<8>(warp.lanes(), [&](size_t first) {
    const auto of = [&](size_t lane) { return words[sources[first + lane]]; };
    const EightWords eight = {of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)};
    std::memcpy(&rows.low[first], &eight, sizeof eight);
  });
  write_lanes(warp, result, rows);
}

template <class SourceOf>
HEDDLE_VECTORISED void pull(const Warp& warp, const Operand& result, const Lanes& values, const SourceOf& source_of) {
  Row present;
  expand_mask(warp, warp.active, present);
  Row sources;
  const u32 last = warp.lanes() - 1;
  for_each_lane(warp, [&](size_t lane) {
    present[lane] = values[lane] & -u32{present[lane] != 0};
    sources[lane] = source_of(lane) & last;
  });
  permute(warp, result, present.data(), sources);
}

HEDDLE_VECTORISED void add_lower_lanes(const Warp& warp, const Instruction& instruction, u32 first_lane) {
  const Lanes masks(warp, instruction.sources[0]);
  const Lanes addends(warp, instruction.sources[1]);
  write_each_lane(warp, instruction.results[0], [&](u32 lane) {
    return std::popcount(Mask{masks[lane]} << first_lane & (bit(lane) - 1)) + addends[lane];
  });
}

}  // namespace

void read_special(Warp& warp, const Instruction& instruction) {
  const auto which = static_cast<Special>(instruction.sources[0].value);
  const Operand& result = instruction.results[0];
  if (which < Special::ThreadX) {
    if (which >= Special::Clock) warp.spin.has_read_clock = true;
    write_all(warp, result, uniform_special(warp, which) + instruction.sources[1].value);
  } else if (which <= Special::ThreadZ) {
    Dim3 weights{};
    weights[static_cast<u32>(which) - static_cast<u32>(Special::ThreadX)] = 1;
    read_thread_index(warp, result, weights);
  } else if (which == Special::PackedThread) {
    read_thread_index(warp, result, {1, 1 << 10, 1 << 20});
  } else {
    write_each_lane(warp, result, [&](u32 lane) { return lane_special(which, lane); });
  }
}

namespace {

struct ShuffleSource {
  i32 lane;
  bool is_in_range;
};

[[gnu::always_inline]] inline ShuffleSource shuffle_source(Shuffle mode, i32 lane, u32 given, u32 fields) {
  const auto operand = static_cast<i32>(given & 31);
  const auto segment = static_cast<i32>(fields >> 8 & 31);
  const i32 bound = (lane & segment) | (static_cast<i32>(fields & 31) & ~segment);
  i32 source = (lane & segment) | (operand & ~segment);
  if (mode == Shuffle::Up) source = lane - operand;
  if (mode == Shuffle::Down) source = lane + operand;
  if (mode == Shuffle::Butterfly) source = lane ^ operand;
  const bool valid = mode == Shuffle::Up ? source >= bound : source <= bound;
  return {valid ? source : lane, valid};
}

template <Shuffle kMode>
HEDDLE_VECTORISED void shuffle_lanes(const Warp& warp, const Instruction& instruction) {
  const Lanes values(warp, instruction.sources[0]);
  const Lanes operands(warp, instruction.sources[1]);
  const Lanes fields(warp, instruction.sources[2]);
  Row in_range;
  Row sources;
  for_each_lane(warp, [&](size_t lane) {
    const ShuffleSource source = shuffle_source(kMode, static_cast<i32>(lane), operands[lane], fields[lane]);
    in_range[lane] = source.is_in_range ? 1 : 0;
    sources[lane] = source.lane;
  });
  permute(warp, instruction.results[0], values.data(), sources);
  if (instruction.results[1].is_register()) write_mask(warp, instruction.results[1], compress_mask(warp, in_range));
}

}  // namespace

template <Shuffle kMode>
void shuffle(Warp& warp, const Instruction& instruction) {
  shuffle_lanes<kMode>(warp, instruction);
}
template void shuffle<Shuffle::Index>(Warp&, const Instruction&);
template void shuffle<Shuffle::Up>(Warp&, const Instruction&);
template void shuffle<Shuffle::Down>(Warp&, const Instruction&);
template void shuffle<Shuffle::Butterfly>(Warp&, const Instruction&);

template <Vote kMode>
void vote(Warp& warp, const Instruction& instruction) {
  const Lanes members(warp, instruction.sources[1]);
  const Mask yes = read_mask(warp, instruction.sources[0]) & warp.active;
  if constexpr (kMode == Vote::Ballot) {
    write_each_lane(warp, instruction.results[0], [&](u32 lane) { return yes & members[lane]; });
  } else {
    Mask carried = 0;
    for (const u32 lane : Bits{warp.active}) {
      const bool any = (yes & members[lane]) != 0;
      const bool all = (warp.active & ~yes & members[lane]) == 0;
      carried |= Mask{kMode == Vote::Any ? any : all || (kMode == Vote::Uniform && !any)} << lane;
    }
    write_mask(warp, instruction.results[0], carried);
  }
}
template void vote<Vote::All>(Warp&, const Instruction&);
template void vote<Vote::Any>(Warp&, const Instruction&);
template void vote<Vote::Uniform>(Warp&, const Instruction&);
template void vote<Vote::Ballot>(Warp&, const Instruction&);

template <bool kAll>
void match_lanes(Warp& warp, const Instruction& instruction) {
  const Lanes members(warp, instruction.sources[1]);
  Rows values;
  expand_operand(warp, instruction.sources[0], true, values);
  Mask unanimous = 0;
  write_each_lane(warp, instruction.results[0], [&](u32 lane) {
    const Mask present = warp.active & members[lane];
    Mask same = 0;
    for (const u32 other : Bits{present})
      same |= Mask{values.low[other] == values.low[lane] && values.high[other] == values.high[lane]} << other;
    unanimous |= Mask{same == present} << lane;
    return kAll && same != present ? 0 : same;
  });
  write_mask(warp, instruction.results[1], unanimous);
}
template void match_lanes<false>(Warp&, const Instruction&);
template void match_lanes<true>(Warp&, const Instruction&);

void reduce_lanes(Warp& warp, const Instruction& instruction) {
  const Lanes members(warp, instruction.sources[1]);
  const Lanes values(warp, instruction.sources[0]);
  Mask previous = 0;
  u64 joined = 0;
  write_each_lane(warp, instruction.results[0], [&](u32 lane) {
    const Mask present = warp.active & members[lane];
    if (present == 0 || present == std::exchange(previous, present)) return joined;
    joined = values[lowest_bit(present)];
    for (const u32 other : Bits{present & (present - 1)}) joined = instruction.memory.combine(joined, values[other], 0);
    return joined;
  });
}

void elect_lane(Warp& warp, const Instruction& instruction) {
  const Lanes members(warp, instruction.sources[0]);
  Mask elected = 0;
  write_each_lane(warp, instruction.results[0], [&](u32 lane) {
    const u32 leader = lowest_bit(warp.active & members[lane]);
    elected |= leader == lane ? bit(lane) : 0;
    return leader;
  });
  write_mask(warp, instruction.results[1], elected);
}

void read_active_mask(Warp& warp, const Instruction& instruction) {
  write_all(warp, instruction.results[0], warp.active);
}

void pull_from_lanes(Warp& warp, const Instruction& instruction) {
  const Lanes addresses(warp, instruction.sources[0]);
  pull(warp, instruction.results[0], Lanes(warp, instruction.sources[1]),
       [&](u32 lane) { return permuted_lane(instruction, lane, addresses[lane]); });
}

void push_to_lanes(Warp& warp, const Instruction& instruction) {
  const Lanes addresses(warp, instruction.sources[0]);
  const Lanes values(warp, instruction.sources[1]);
  Rows rows{};
  for (const u32 lane : Bits{warp.active}) rows.low[permuted_lane(instruction, lane, addresses[lane])] = values[lane];
  write_lanes(warp, instruction.results[0], rows);
}

void swizzle_lanes(Warp& warp, const Instruction& instruction) {
  const u32 pattern = instruction.memory.offset;
  pull(warp, instruction.results[0], Lanes(warp, instruction.sources[0]), [&](u32 lane) {
    if ((pattern & 0x8000) != 0) return (lane & ~3U) | (pattern >> 2 * (lane & 3) & 3);
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  });
}

std::optional<ShuffleSources> sources_of_shuffle(const Warp& warp, const Instruction& instruction) {
  constexpr std::array<Handler, 4> kModes = {shuffle<Shuffle::Index>, shuffle<Shuffle::Up>, shuffle<Shuffle::Down>,
                                             shuffle<Shuffle::Butterfly>};
  const size_t mode = std::ranges::find(kModes, instruction.wrapped) - kModes.begin();
  const bool pulls = instruction.handler == pull_from_lanes;
  if (!pulls && mode == kModes.size()) return std::nullopt;
  const auto source = [&](size_t at, u32 lane) -> u32 { return read_lane(warp, instruction.sources[at], lane); };
  ShuffleSources sources{instruction.sources[pulls ? 1 : 0]};
  for (u32 lane = 0; lane < warp.lanes(); ++lane) {
    sources.lanes[lane] =
        pulls
            ? permuted_lane(instruction, lane, source(0, lane)) % warp.lanes()
            : shuffle_source(static_cast<Shuffle>(mode), static_cast<i32>(lane), source(1, lane), source(2, lane)).lane;
  }
  return sources;
}

void read_one_lane(Warp& warp, const Instruction& instruction) {
  const u32 lane = read_uniform(warp, instruction.sources[1]) % warp.lanes();
  write_uniform(warp, instruction.results[0], Lanes(warp, instruction.sources[0])[lane]);
}

void write_one_lane(Warp& warp, const Instruction& instruction) {
  const u32 lane = read_uniform(warp, instruction.sources[1]) % warp.lanes();
  warp.row(instruction.results[0].index)[lane] = read_uniform(warp, instruction.sources[0]);
}

void read_first_lane(Warp& warp, const Instruction& instruction) {
  write_uniform(warp, instruction.results[0], Lanes(warp, instruction.sources[0])[lowest_bit(warp.active) % kMaxLanes]);
}

template <u32 kFirstLane>
void count_lower_lanes(Warp& warp, const Instruction& instruction) {
  add_lower_lanes(warp, instruction, kFirstLane);
}
template void count_lower_lanes<0>(Warp&, const Instruction&);
template void count_lower_lanes<32>(Warp&, const Instruction&);

}  // namespace heddle
