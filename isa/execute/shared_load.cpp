#include "isa/execute/shared_load.hpp"

#include "isa/execute/operands.hpp"
#include "isa/semantics/integer.hpp"

namespace heddle {

HEDDLE_VECTORISED bool load_shared_words(const Warp& warp, const Instruction& instruction) {
  const MemoryMode& mode = instruction.memory;
  const Operand& base = instruction.sources[0];
  const Operand& extra = instruction.sources[1];
  if (mode.element_bytes != 4 || mode.locate != nullptr || mode.pair_distance < 0 || base.modifiers.any() ||
      extra.kind == Operand::Kind::Vector || warp.active != warp.all_lanes())
    return false;
  for (const Operand& result : instruction.results) {
    if (result.kind != Operand::Kind::Vector || result.words != 1 || result.modifiers.any()) return false;
  }

  const size_t lanes = warp.lanes();
  const u32 shift = mode.base_shift;
  const u32 offset = mode.offset + read_uniform(warp, extra) - warp.block->launch->kernel->shared_origin;
  Rows scratch;
  const u32* __restrict bases = read_lanes(warp, base, false, scratch).low;
  alignas(32) Row places;
  u32 most = 0;
  u32 ones = 0;
  for (size_t lane = 0; lane < lanes; ++lane) {
    places[lane] = (bases[lane] << shift) + offset;
    most = maximum(most, places[lane]);
    ones |= places[lane];
  }
  const u32 bytes = mode.paired ? mode.bytes() / 2 : mode.bytes();
  if (u64{most} + mode.pair_distance + bytes > warp.block->shared.size() ||
      (mode.must_align && (ones & (bytes - 1)) != 0))
    return false;

  for (size_t at = 0; at < instruction.results.size(); ++at) {
    const std::byte* __restrict from =
        warp.block->shared.data() + (4 * at < bytes ? 4 * at : 4 * at - bytes + mode.pair_distance);
    u32* __restrict into = warp.row(instruction.results[at].index);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < lanes; ++lane) std::memcpy(into + lane, from + places[lane], sizeof(u32));
  }
  return true;
}

}  // namespace heddle
