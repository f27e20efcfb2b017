#include "isa/check/meetings.hpp"

#include "isa/execute/grid_workspace.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/execute/operands.hpp"

namespace heddle {

void MeetingFinder::executing(const Warp& warp, const Instruction& instruction) {
  if (!ordering_.has_independent_lanes()) return;
  if (instruction.joins_warp) ordering_.meet(warp, warp.all_lanes());
  if (instruction.wrapped == Handler{}) return;
  Mask left = warp.exec() & warp.all_lanes();
  if (instruction.guard.kind != Operand::Kind::None) left &= read_mask(warp, instruction.guard);
  while (left != 0) {
    const Mask members = read_lane(warp, instruction.sources.back(), lowest_bit(left)) | bit(lowest_bit(left));
    ordering_.meet(warp, members);
    left &= ~members;
  }
}

void MeetingFinder::executed(const Warp& warp, const Instruction& instruction) {
  if (instruction.handler == fence || instruction.handler == meet_waves) ordering_.fence(warp);
  if (instruction.handler == meet_waves) {
    ordering_.publish(warp);
    ordering_.acquire(warp, ordering_.now());
  }
  if (counts_stores_ && instruction.op_count != 0) follow_counters(warp, instruction);
}

// On AMD a fence is a wait for the stores' counter, which the compiler leaves out if no store can be in flight.
void MeetingFinder::follow_counters(const Warp& warp, const Instruction& instruction) {
  const TimingOp& op = warp.block->launch->kernel->ops[instruction.first_op];
  const Access& access = warp.port->access;
  u8& in_flight = stores_in_flight_.at(warp.block)[warp.index];
  const u8 before = in_flight;
  for (const u32 counter : {kVectorMemoryCounter, kStoreCounter}) {
    if (op.wait_until[counter] != kNoWait) in_flight &= ~bit(counter);
  }
  const bool may_signal = access.global != 0 && access.kind != Access::Kind::Load;
  if (in_flight == 0 && (before != 0 || may_signal)) ordering_.fence(warp);
  if (access.global != 0 && access.kind == Access::Kind::Store)
    in_flight |= op.counted_by & (bit(kVectorMemoryCounter) | bit(kStoreCounter));
}

}  // namespace heddle
