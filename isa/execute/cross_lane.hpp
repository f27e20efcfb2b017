// Handlers in which lanes see one another, or learn who they are.
#pragma once

#include <optional>

#include "isa/execute/warp.hpp"

namespace heddle {

// The result is the Special named by the first source, plus the second source.
void read_special(Warp& warp, const Instruction& instruction);

// NVIDIA's shuffle. Sources: the value, a lane or distance, the segment and clamp fields, and the member lanes.
// A second result says which lanes had a source in range.
enum class Shuffle : u8 { Index, Up, Down, Butterfly };
template <Shuffle kMode>
void shuffle(Warp& warp, const Instruction& instruction);

// Sources: a predicate, and the member lanes. A ballot's result is a number, and the others' a predicate.
enum class Vote : u8 { All, Any, Uniform, Ballot };
template <Vote kMode>
void vote(Warp& warp, const Instruction& instruction);

// Sources: a value, and the member lanes. The first result is the members with the same value; with `kAll`, it is
// zero unless that is all of them, and a second result says which.
template <bool kAll>
void match_lanes(Warp& warp, const Instruction& instruction);
// The same sources. The result is all the members' values, joined by MemoryMode::combine.
void reduce_lanes(Warp& warp, const Instruction& instruction);

// The results are the number of the first active lane, and a mask of it. The source is the member lanes.
void elect_lane(Warp& warp, const Instruction& instruction);

void read_active_mask(Warp& warp, const Instruction& instruction);

// AMD's permutes. Sources: four times a lane's number, less MemoryMode::offset; the value; and how many lanes are in
// reach. Each lane pulls from that lane, or pushes to it; what is inactive or not written gives zero.
void pull_from_lanes(Warp& warp, const Instruction& instruction);
void push_to_lanes(Warp& warp, const Instruction& instruction);
// The one source is pulled from a lane that MemoryMode::offset gives, in the encoding of ds_swizzle_b32.
void swizzle_lanes(Warp& warp, const Instruction& instruction);

// The lane whose value each lane is about to get, if the instruction is a shuffle or a pull.
struct ShuffleSources {
  Operand value;
  std::array<u8, kMaxLanes> lanes{};
};
std::optional<ShuffleSources> sources_of_shuffle(const Warp& warp, const Instruction& instruction);

// Between a scalar and one lane, active or not. The second source is the lane.
void read_one_lane(Warp& warp, const Instruction& instruction);
void write_one_lane(Warp& warp, const Instruction& instruction);
void read_first_lane(Warp& warp, const Instruction& instruction);

// The second source plus the number of lower lanes that are set in the first, which holds 32 lanes' bits.
template <u32 kFirstLane>
void count_lower_lanes(Warp& warp, const Instruction& instruction);

}  // namespace heddle
