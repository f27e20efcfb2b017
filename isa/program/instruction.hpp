// The one decoded form that every front end produces.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "isa/program/handler.hpp"
#include "isa/program/operand.hpp"

namespace heddle {

struct MatrixOperation;

enum class Rounding : u8 { Nearest, TowardZero, Down, Up };

enum class Space : u8 { Global, Shared, Local, Constant, Generic };
// Generic addresses reach shared and local memory through these 4 GiB windows.
constexpr Address kSharedWindow = Address{0x7f01} << 48;
constexpr Address kLocalWindow = Address{0x7f02} << 48;

// A load, store or atomic. Its first two sources and `offset` add up to the address. Each further source, or
// each result, is one element.
struct MemoryMode {
  Space space = Space::Global;
  u8 element_bytes = 4;
  u8 elements = 1;
  u8 base_shift = 0;  // Scales the first source of a shared or local address.
  bool sign_extend = false;
  bool must_align = false;
  bool bypass_l1 = false;
  bool is_streaming = false;  // Non-temporal: the L2 need not keep the line.
  bool is_texture = false;    // Its addresses are in the port's TextureFetch.
  bool overhangs = false;     // Only the first byte need be in bounds.
  bool paired = false;        // The second half of the elements lies `pair_distance` bytes from the first.
  u8 shared_array = 0;        // One more than its place in Kernel::shared_arrays, if the address is made from one.
  i32 pair_distance = 0;
  i64 offset = 0;
  u64 (*combine)(u64 old, u64 value, u64 expected) = nullptr;  // What an atomic stores.
  // Replaces the sum for other kinds of addressing, and returns the lanes that take part.
  Mask (*locate)(const Warp&, const Instruction&, Address* addresses) = nullptr;
  u32 descriptor = 0;  // For `locate`: a packed BufferUse, which says where a buffer is described.

  u32 bytes() const { return element_bytes * elements; }
};

// The wait states that CDNA's code must leave after an MFMA, before its result goes to each of these.
struct MatrixHazards {
  u8 to_use = 0;          // Any other kind of instruction.
  u8 to_factor = 0;       // Another MFMA's A or B.
  u8 to_part_of_sum = 0;  // Its C, unless that is exactly this result.
};

struct SourceLine {
  std::string file;
  u32 line = 0;
  // If the code was inlined: its own line, and then the line of each call that it was inlined through.
  std::shared_ptr<const std::vector<SourceLine>> inline_stack{};
};

struct Instruction {
  Handler handler = nullptr;
  std::vector<Operand> results{};
  std::vector<Operand> sources{};
  Operand guard{};  // A mask that further limits the lanes.
  Rounding rounding = Rounding::Nearest;

  // Kernel::ops[first_op] onwards. The instruction takes effect when the last of them issues.
  u32 first_op = 0;
  u16 op_count = 0;
  u16 lane_op_count = 0;

  // Of a warp's diverged paths, the one of lowest rank runs first; see control_flow.hpp.
  u32 rank = 0;
  u32 next_rank = 0;
  u32 target_rank = 0;
  u32 target = 0;
  bool polls = false;       // A branch in a loop that may be waiting for another thread.
  bool joins_warp = false;  // In PTX, all of a warp's lanes meet here, as at a block's barrier or a matrix product.
  MatrixHazards hazards{};

  MemoryMode memory{};
  std::shared_ptr<const MatrixOperation> matrix{};
  // For a handler that brings lanes or their values together, and then runs another.
  Handler wrapped = nullptr;
  std::vector<i8> source_lanes{};

  std::string text{};
  SourceLine source{};
};

}  // namespace heddle
