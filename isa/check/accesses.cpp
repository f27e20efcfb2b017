#include "isa/check/accesses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/execute/memory_ops.hpp"
#include "isa/program/shared_overrun.hpp"
#include "isa/semantics/atomic.hpp"
#include "isa/support/text.hpp"

namespace heddle {
namespace {

// An exchange whose result is dropped is only a store.
bool only_exchanges(const Instruction& instruction) {
  const auto combine = instruction.memory.combine;
  return instruction.results.empty() &&
         (combine == combine_with<exchange<u32>> || combine == combine_with<exchange<u64>>);
}

}  // namespace

void AccessChecker::set_written(const Allocation& allocation, bool is_written) {
  global_written_.erase(&allocation);
  if (!is_written) global_written_[&allocation].resize(allocation.bytes);
}

void AccessChecker::note_written(const Allocation& allocation, Address address, u64 bytes) {
  if (const auto found = global_written_.find(&allocation); found != global_written_.end())
    std::fill_n(found->second.begin() + static_cast<i64>(address - allocation.base), bytes, true);
}

// What a cluster's other blocks write is not followed.
void AccessChecker::begin_block(const Block& block) {
  blocks_[&block] = {std::vector(block.shared.size(), block.cluster != nullptr), std::vector<bool>(block.local.size())};
}

void AccessChecker::executed(const Warp& warp, std::span<const Piece> pieces) {
  // Nor is it followed where a bulk copy writes.
  if (!warp.port->bulk->pieces.empty()) blocks_.at(warp.block).shared_written.assign(warp.block->shared.size(), true);
  if (pieces.empty()) return;
  check_addresses(warp, pieces.front().instruction);
  BlockMemory& memory = blocks_.at(warp.block);
  for (const Piece& piece : pieces) check_written(piece, memory);
}

// Where the hardware allows it, compilers join words whatever their alignment, so only a broken word is a bug.
void AccessChecker::check_addresses(const Warp& warp, const Instruction& instruction) {
  const Access& access = warp.port->access;
  const u32 needed = instruction.memory.must_align ? access.bytes : std::min(access.bytes, 4U);
  for (const u32 lane : Bits{access.global | access.shared | access.local}) {
    const Piece piece{warp, instruction, lane, access.addresses[lane], 0, access.bytes};
    if (piece.is_shared() && warp.block->cluster == nullptr) check_array(piece);
    if (access.alignment >= needed || piece.address % needed == 0) continue;
    findings_.add(Finding::Kind::MisalignedAccess, instruction, instruction, [&] {
      return fmt::format("{}: a misaligned access of {} to {}\n  {}", piece.kernel().name,
                         count_of(access.bytes, "byte"), piece.location(), piece.act());
    });
  }
}

void AccessChecker::check_array(const Piece& piece) {
  const auto report = [&](const auto& describe_overrun) {
    findings_.add(Finding::Kind::SharedOverrun, piece.instruction, piece.instruction,
                  [&] { return fmt::format("{}: {}\n  {}", piece.kernel().name, describe_overrun(), piece.act()); });
  };
  if (piece.address == kOverrunAddress) report([] { return "an element outside its array in shared memory"; });
  if (piece.instruction.memory.shared_array == 0) return;
  const SharedArray& array = piece.kernel().shared_arrays[piece.instruction.memory.shared_array - 1];
  const auto offset = static_cast<i64>(piece.address - piece.kernel().shared_origin - array.offset);
  if (offset >= 0 && offset < array.bytes) return;
  report([&] {
    return fmt::format("byte {} is outside the shared array '{}', which has {}", offset, array.name,
                       count_of(array.bytes, "byte"));
  });
}

// Compilers widen loads over padding, so a read is a bug only if none of it was written.
void AccessChecker::check_written(const Piece& piece, BlockMemory& memory) {
  const Warp& warp = piece.warp;
  const Access& access = warp.port->access;
  const Kernel& kernel = piece.kernel();
  std::vector<bool>* written = &memory.shared_written;
  u64 first = piece.address - kernel.shared_origin;
  if (piece.is_local()) {
    written = &memory.local_written;
    first = (u64{warp.index} * warp.lanes() + piece.lane) * warp.block->launch->local_bytes() + piece.address;
  } else if (!piece.is_shared()) {
    const auto found = global_written_.find(warp.port->memory.find(piece.address));
    if (found == global_written_.end()) return;
    written = &found->second;
    first = piece.address - found->first->base;
  }
  if (first >= written->size()) return;
  const auto begin = written->begin() + static_cast<i64>(first);
  const auto end = begin + static_cast<i64>(std::min<u64>(piece.bytes, written->size() - first));
  if (access.kind != Access::Kind::Store && !only_exchanges(piece.instruction) && std::count(begin, end, true) == 0)
    undefined_.read_uninitialised(piece);
  if (access.kind != Access::Kind::Load) std::fill(begin, end, true);
}

}  // namespace heddle
