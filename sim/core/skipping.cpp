// Running warps ahead without timing, for a sampled launch. They still meet at barriers and end in the usual way.
#include <utility>

#include "isa/execute/control.hpp"
#include "sim/core/core.hpp"

namespace heddle {

f64 Core::skip_ahead(f64 factor) {
  u64 work = 0;
  for (ResidentBlock& block : blocks_) {
    block.skip_goal = block.skip_step = static_cast<u64>(factor * static_cast<f64>(block.work));
    work += std::exchange(block.work, 0);
  }
  may_skip_ = factor != 0;
  return static_cast<f64>(work);
}

void Core::skip_further() {
  for (ResidentBlock& block : blocks_) block.skip_goal += block.skip_step;
}

bool Core::is_skipping() const {
  return std::ranges::any_of(
      blocks_, [](const ResidentBlock& block) { return block.unfinished != 0 && block.work < block.skip_goal; });
}

void Core::skip(ResidentWarp& resident) {
  constexpr u64 kMostInTurn = 256;
  Warp& warp = *resident.warp;
  u64& work = resident.block->work;
  const u64 goal = std::min(resident.block->skip_goal, work + kMostInTurn);
  BulkTransfer* const bulk = std::exchange(port_.bulk, nullptr);
  while (work < goal && warp.status == Warp::Status::Running) {
    const Instruction& instruction = warp.code[warp.pc];
    if (instruction.op_count != 0 && resident.ops[instruction.first_op].unit == Unit::Control &&
        instruction.handler != no_effect)
      break;
    work += instruction.op_count;
    step(warp);
  }
  port_.bulk = bulk;
}

}  // namespace heddle
