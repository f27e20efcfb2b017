// One lane's part of a memory instruction, and the words for it in a finding.
#pragma once

#include "isa/check/findings.hpp"

namespace heddle {

struct Piece {
  const Warp& warp;
  const Instruction& instruction;
  u32 lane;
  Address address;
  u32 first_byte;  // Among the lane's data.
  u32 bytes;

  bool is_shared() const { return (warp.port->access.shared & bit(lane)) != 0; }
  bool is_local() const { return (warp.port->access.local & bit(lane)) != 0; }
  const Kernel& kernel() const { return *warp.block->launch->kernel; }

  // "byte 12 of shared memory"
  std::string location() const;
  // "thread (3, 0, 0) of block (1, 0, 0) read it at ..."
  std::string act() const;
};

// Those of the instruction that has just executed.
std::vector<Piece> pieces_of(const Warp& warp, const Instruction& instruction);

}  // namespace heddle
