#include "isa/check/pieces.hpp"

#include <fmt/core.h>

#include "isa/execute/buffer.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/support/text.hpp"

namespace heddle {

std::string Piece::location() const {
  if (is_local()) return fmt::format("byte {} of local memory", with_commas(address));
  if (is_shared()) return fmt::format("byte {} of shared memory", with_commas(address - kernel().shared_origin));
  const Allocation* allocation = warp.port->memory.find(address);
  return allocation == nullptr
             ? fmt::format("address {:#x}", address)
             : fmt::format("byte {} of {} in global memory", with_commas(address - allocation->base), allocation->name);
}

std::string Piece::act() const {
  constexpr std::array kVerbs = {"read", "wrote", "updated"};
  return fmt::format("{} {} it at {}", describe_thread(warp, lane),
                     kVerbs.at(static_cast<size_t>(warp.port->access.kind)), describe(instruction));
}

std::vector<Piece> pieces_of(const Warp& warp, const Instruction& instruction) {
  const Access& access = warp.port->access;
  const MemoryMode& mode = instruction.memory;
  std::vector<Piece> pieces;
  // A compiler may widen a scalar load past what the source reads, so only its first words count.
  if (instruction.handler == load_scalars && access.constant != 0 && warp.active != 0)
    pieces.push_back({warp, instruction, lowest_bit(warp.active), access.addresses[0], 0, std::min(mode.bytes(), 8U)});
  for (const u32 lane : Bits{access.global | access.shared | access.local}) {
    const Address address = access.addresses[lane];
    const u32 bytes = BufferEnd::may_cut(mode) ? BufferEnd(warp, instruction).bytes_in_range(address) : access.bytes;
    pieces.push_back({warp, instruction, lane, address, 0, bytes});
    if (mode.paired) pieces.push_back({warp, instruction, lane, address + mode.pair_distance, access.bytes, bytes});
  }
  return pieces;
}

}  // namespace heddle
