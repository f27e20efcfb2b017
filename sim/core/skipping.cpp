// Running warps ahead without timing, for a sampled launch. They still meet at barriers and end in the usual way.
#include <utility>

#include "isa/execute/control.hpp"
#include "sim/core/core.hpp"

namespace heddle {

f64 Core::skip_ahead(f64 factor) {
  u64 work = 0;
  spare_skip_ = 0;
  for (ResidentBlock& block : blocks_) {
    const auto granted = static_cast<i64>(factor * static_cast<f64>(block.work));
    block.skip_left = block.unfinished != 0 ? granted : 0;
    spare_skip_ += granted - block.skip_left;
    work += std::exchange(block.work, 0);
  }
  may_skip_ = factor != 0;
  return static_cast<f64>(work);
}

bool Core::is_skipping() const {
  return has_blocks() && (spare_skip_ > 0 ||
                          std::ranges::any_of(blocks_, [](const ResidentBlock& block) { return block.skip_left > 0; }));
}

void Core::skip(ResidentWarp& resident) {
  constexpr i64 kMostInTurn = 256;
  Warp& warp = *resident.warp;
  i64& left = resident.block->skip_left > 0 ? resident.block->skip_left : spare_skip_;
  BulkTransfer* const bulk = std::exchange(port_.bulk, nullptr);
  i64 done = 0;
  while (done < std::min(left, kMostInTurn) && warp.status == Warp::Status::Running) {
    const Instruction& instruction = warp.code[warp.pc];
    if (instruction.op_count != 0 && resident.ops[instruction.first_op].unit == Unit::Control &&
        instruction.handler != no_effect)
      break;
    done += instruction.op_count;
    step(warp);
  }
  port_.bulk = bulk;
  left -= done + (left > 0 ? 1 : 0);
  resident.block->work += done;
}

}  // namespace heddle
