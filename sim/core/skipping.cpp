// Running warps ahead without timing, for a sampled launch. They still meet at barriers and end in the usual way.
#include <utility>

#include "isa/execute/control.hpp"
#include "sim/core/core.hpp"

namespace heddle {

void Core::take_work(std::vector<f64>& into) {
  for (ResidentWarp& resident : warps_) {
    into.push_back(static_cast<f64>(std::exchange(resident.work, 0)));
    resident.skip_goal = 0;
  }
}

void Core::level_work_in_blocks() {
  for (const ResidentBlock& block : blocks_) {
    if (block.unfinished == 0) continue;
    u64 sum = 0;
    for (const ResidentWarp* resident : block.warps) sum += resident->work;
    for (ResidentWarp* resident : block.warps) resident->work = sum / block.warps.size();
  }
}

void Core::skip_ahead(std::span<const f64> operations) {
  for (size_t place = 0; place < warps_.size(); ++place) warps_[place].skip_goal += std::llround(operations[place]);
}

// A warp that waits at a barrier for one that has done its share can skip no further.
bool Core::is_skipping() const {
  const auto skips = [](const ResidentWarp* resident) {
    return resident->work < resident->skip_goal && resident->warp->status == Warp::Status::Running;
  };
  const auto has_ended_skip = [](const ResidentWarp* resident) { return resident->work >= resident->skip_goal; };
  return std::ranges::any_of(blocks_, [&](const ResidentBlock& block) {
    return block.unfinished != 0 && std::ranges::any_of(block.warps, skips) &&
           (std::ranges::none_of(block.warps, &ResidentWarp::at_barrier) ||
            std::ranges::none_of(block.warps, has_ended_skip));
  });
}

void Core::skip(ResidentWarp& resident) {
  constexpr u64 kMostInTurn = 1024;
  Warp& warp = *resident.warp;
  u64& work = resident.work;
  const u64 goal = std::min(resident.skip_goal, work + kMostInTurn);
  close_clause(resident, port_.now);
  BulkTransfer* const bulk = std::exchange(port_.bulk, nullptr);
  while (work < goal && warp.status == Warp::Status::Running) {
    const Instruction& instruction = warp.code[warp.pc];
    if (instruction.op_count != 0 && resident.ops[instruction.first_op].unit == Unit::Control &&
        instruction.handler != no_effect)
      break;
    work += instruction.op_count;
    step(warp, instruction);
  }
  port_.bulk = bulk;
}

// False if something else comes first.
bool Core::skip_into_barrier(ResidentWarp& resident) {
  skip(resident);
  Warp& warp = *resident.warp;
  if (resident.work >= resident.skip_goal || warp.status != Warp::Status::Running) return false;
  const Instruction& instruction = warp.code[warp.pc];
  if (instruction.handler != barrier_sync) return false;
  resident.work += instruction.op_count;
  step(warp, instruction);
  return warp.status == Warp::Status::AtBarrier || warp.block->released_warps;
}

}  // namespace heddle
