// A core's cycle: picking warps, issuing their operations, and finding when each can go again.
#include "isa/execute/control.hpp"
#include "sim/core/core.hpp"

namespace heddle {

[[gnu::flatten]] void Core::run(Cycles now) {
  port_.now = now;
  for (const auto& pipes : pipes_) {
    if (pipes->network.next_arrival() <= now) receive(*pipes, now);
    if (pipes->load_store.next_time() <= now) pipes->load_store.run(now);
  }
  while (starts_.next_time() <= now) start_block(starts_.pop());
  // The first turn goes round, so that no stage always wins the shared pipes.
  const u32 stages = stages_.size();
  first_turn_ = first_turn_ + 1 == stages ? 0 : first_turn_ + 1;
  for (u32 turn = first_turn_; turn < first_turn_ + stages; ++turn) {
    const u32 stage = turn < stages ? turn : turn - stages;
    if (stages_[stage].next_time <= now) take_turn(stage, now);
  }
  Cycles next = starts_.next_time();
  for (const auto& pipes : pipes_)
    next = minimum(next, minimum(pipes->network.next_arrival(), pipes->load_store.next_time()));
  for (const IssueStage& stage : stages_) next = minimum(next, stage.next_time);
  next_time_ = next;
}

void Core::take_turn(u32 stage_number, Cycles now) {
  IssueStage& stage = stages_[stage_number];
  for (u32 issued = 0; issued < config_.core.issue_width; ++issued) {
    const u64 candidates = stage.candidates(now);
    if (candidates == 0) break;
    stage.next_turn = std::max(stage.next_turn, now + config_.core.issue_interval);
    WarpId warp = 0;
    if (!stage.pick(candidates, now, warp)) break;
    issue(warp_at(stage_number, warp), stage, now);
  }
  stage.plan_next_turn();
}

// The wait for operands goes to their producer, and the rest to the pipe for as long as that was taken.
inline void Core::charge_stalls(const ResidentWarp& resident, const IssueStage& stage, Cycles now) {
  const TimedOp& op = *resident.op;
  const Cycles ready = resident.wait.until();
  const Cycles pipe_ready = std::max({ready, stage.pipe_free[op.pipe], stage.gates[op.pipe]});
  const auto delay = [&] {
    return Delay{resident.idle_since, ready, pipe_ready, now, resident.wait.reason(), op.pipe_stall};
  };
  if (resident.profile != nullptr) [[unlikely]]
    resident.profile->issuing(*resident.warp, &resident - warps_.data(), delay());
  delay().add_to(counters_.stall_cycles);
}

inline void Core::execute(const ResidentWarp& resident) {
  if (resident.profile == nullptr) [[likely]] {
    step(*resident.warp);
  } else {
    resident.profile->step(*resident.warp);
  }
}

void Core::follow_clause(ResidentWarp& resident, const TimedOp& op, Cycles now) {
  counters_.bundles += op.opens_clause ? 0 : 1;
  counters_.slots_filled += op.slots_filled;
  if (op.closes_clause) close_clause(resident, now);
  if (!op.opens_clause) return;
  resident.clause = &op;
  stages_[resident.stage].pipe_free[op.pipe] = kNever;
}

void Core::close_clause(ResidentWarp& resident, Cycles now) {
  if (resident.clause == nullptr) return;
  IssueStage& stage = stages_[resident.stage];
  stage.pipe_free[std::exchange(resident.clause, nullptr)->pipe] = now;
  stage.look_again(now);
  next_time_ = std::min(next_time_, stage.next_time);
}

void Core::issue(ResidentWarp& resident, IssueStage& stage, Cycles now) {
  charge_stalls(resident, stage, now);
  const TimedOp& op = *resident.op++;
  stage.issued(resident.id, op.pipe);
  stage.pipe_free[op.pipe] = now + op.busy_cycles;
  stage.next_turn += op.bank_cycles;
  resident.idle_since = now + config_.core.issue_interval;
  resident.floor = {now + op.holds_warp, Stall::Dependence};

  ++resident.work;
  ++counters_.unit_instructions[static_cast<size_t>(op.unit)];
  counters_.unit_busy_cycles[op.pipe] += op.busy_cycles;
  counters_.register_conflicts += op.bank_cycles;
  if (op.per_lane) {
    const Warp& warp = *resident.warp;
    const Mask running = warp.exec();
    ++counters_.vector_instructions;
    counters_.thread_instructions += running == warp.all_lanes() ? warp.lanes() : count_bits(running);
  }

  if (op.is_plain) {
    resident.dependences.set_registers(op, {now + op.latency, Stall::Dependence});
    if (resident.op == resident.instruction_end) execute(resident);
  } else if (!carry_out(resident, op, now)) {
    return;
  }
  move_on(resident, now);
}

// For an operation that is not plain. False if it leaves the warp to a barrier.
[[gnu::noinline]] bool Core::carry_out(ResidentWarp& resident, const TimedOp& op, Cycles now) {
  Warp& warp = *resident.warp;
  const u32 pc = warp.pc;
  resident.dependences.passed(op);
  resident.dependences.set_read(op, {now + config_.registers.read_latency, Stall::Dependence});
  if (op.is_of_clause) follow_clause(resident, op, now);
  if (op.unit >= Unit::Shared) {
    Access& access = port_.access;
    access.global = access.shared = access.local = access.constant = 0;
    execute(resident);
    access_memory(resident, op, warp.code[pc], now);
    return true;
  }
  const Wait ready(now + op.latency, Stall::Dependence);
  resident.dependences.set_results(op, ready);
  if (op.counted_by != 0) resident.dependences.end_access(op, resident.dependences.begin_access(op), ready);
  if (resident.op == resident.instruction_end) execute(resident);
  if (op.unit == Unit::Branch && warp.pc != pc + 1) resident.floor.extend_to({now + op.latency, Stall::Branch});
  if (op.unit != Unit::Control) return true;
  const bool held =
      warp.status == Warp::Status::AtBarrier || (warp.blocked_on == &warp.code[pc] && warp.block->released_warps);
  resident.at_barrier = held;
  if (held) barriers_counted_ = std::max(barriers_counted_, now) + config_.core.barrier_interval;
  if (warp.block->released_warps) release_barrier(*resident.block, now);
  return !held;
}

// Finds the warp's next operation. Instructions that have none execute on the way, and take no time.
void Core::move_on(ResidentWarp& resident, Cycles now) {
  Warp& warp = *resident.warp;
  if (resident.work < resident.skip_goal && resident.op == resident.instruction_end) skip(resident);
  while (resident.op == resident.instruction_end) {
    if (warp.status != Warp::Status::Running) [[unlikely]] {
      if (warp.status == Warp::Status::AwaitingCommit) awaiting_commit_.push_back(&resident);
      if (warp.status == Warp::Status::Exited) schedule(resident);
      return;
    }
    const Instruction& instruction = warp.code[warp.pc];
    resident.op = resident.ops + instruction.first_op;
    resident.instruction_end = resident.op + instruction.op_count;
    if (instruction.op_count == 0) execute(resident);
  }
  if (resident.op->code_offset != resident.fetched_offset && !fetch(resident, now)) return;
  schedule(resident);
}

// Hands the warp to its stage, or ends it, as soon as the time for that is known.
void Core::schedule(ResidentWarp& resident) {
  const bool exited = resident.op == resident.instruction_end;
  resident.wait = exited ? resident.dependences.may_exit() : resident.dependences.wait_for(*resident.op);
  resident.wait.extend_to(resident.floor);
  IssueStage& stage = stages_[resident.stage];
  if (!resident.wait.is_known()) {
    stage.parked |= bit(resident.id);
    return;
  }
  if (exited) {
    finish_warp(resident, resident.wait.until());
    return;
  }
  stage.wake_at(resident.id, resident.wait.until(), resident.op->pipe);
  next_time_ = std::min(next_time_, stage.next_time);
}

}  // namespace heddle
