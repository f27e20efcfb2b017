#include "sim/stats/profile.hpp"

#include <algorithm>

#include "isa/execute/operands.hpp"
#include "sim/stats/event_log.hpp"
#include "sim/stats/flops.hpp"

namespace heddle {
namespace {

// A range of cycles that the user gives may hold ten times these.
constexpr size_t kMostIssues = 16000;
constexpr size_t kMostSteps = 1500;

// A matrix instruction has dozens, of which the first few will do.
std::vector<RegisterRecord> registers_in(const Warp& warp, const std::vector<Operand>& operands) {
  constexpr size_t kMostRegisters = 8;
  std::vector<RegisterRecord> records;
  for (const Operand& operand : operands) {
    if (!operand.is_register() || operand.words > 2 || records.size() == kMostRegisters) continue;
    Operand whole = operand;
    whole.modifiers = {};
    RegisterRecord& record = records.emplace_back(RegisterRecord{whole, {}});
    if (operand.kind == Operand::Kind::Scalar) record.values = {read_uniform(warp, whole)};
    for (u32 lane = 0; operand.kind == Operand::Kind::Vector && lane < warp.lanes(); ++lane) {
      const u32 high = operand.words == 2 ? warp.row(operand.index + 1)[lane] : 0;
      record.values.push_back(u64{high} << 32 | warp.row(operand.index)[lane]);
    }
  }
  return records;
}

}  // namespace

void InstructionProfile::operator+=(const InstructionProfile& other) {
  using Counts = std::array<u64, sizeof(InstructionProfile) / sizeof(u64)>;
  auto counts = std::bit_cast<Counts>(*this);
  std::ranges::transform(counts, std::bit_cast<Counts>(other), counts.begin(), std::plus{});
  *this = std::bit_cast<InstructionProfile>(counts);
}

void Activity::add(Cycles cycle) {
  while (cycle >> shift >= kMostStretches) coarsen();
  issues.resize(std::max<size_t>(issues.size(), (cycle >> shift) + 1));
  ++issues[cycle >> shift];
}

void Activity::coarsen() {
  std::vector<u64> halved(divide_up<size_t>(issues.size(), 2));
  for (size_t at = 0; at < issues.size(); ++at) halved[at / 2] += issues[at];
  issues = std::move(halved);
  ++shift;
}

CoreProfile::CoreProfile(const Kernel& kernel, const GpuConfig& config, u32 number, const Focus& focus)
    : kernel_(kernel),
      sector_words_(config.l1.sector_bytes / sizeof(u32)),
      is_chosen_(number == focus.core),
      focus_(focus) {}

void CoreProfile::begin(Cycles start, bool followed) {
  start_ = start;
  followed_ = followed;
}

void CoreProfile::begin_block(const Block& block) {
  if (followed_ && !stepped_block && (focus_.block ? focus_.block == block.number : is_chosen_))
    stepped_block = block.number;
}

InstructionProfile& CoreProfile::at(u32 pc) {
  instructions.resize(kernel_.code.size());
  return instructions[pc];
}

void CoreProfile::issuing(const Warp& warp, u32 slot, const Delay& delay) {
  InstructionProfile& profile = at(warp.pc);
  ++profile.issues;
  delay.add_to(profile.stalls);
  // A barrier is charged with the wait at it.
  if (delay.reason == Stall::Barrier && warp.blocked_on != nullptr) {
    constexpr auto kBarrier = static_cast<size_t>(Stall::Barrier);
    profile.stalls[kBarrier] -= delay.ready - delay.since;
    at(warp.blocked_on - warp.code).stalls[kBarrier] += delay.ready - delay.since;
  }
  if (followed_) activity.add(delay.issue - start_);
  if (!is_chosen_ || !is_in_focus(delay.issue)) return;
  ran_out_of_issues = issues.size() == kMostIssues * (focus_.to != kNever ? 10 : 1);
  if (ran_out_of_issues) return;
  issues.push_back({slot, warp.pc, warp.block->number, warp.index, delay});
  Delay& kept = issues.back().delay;
  for (Cycles* time : {&kept.since, &kept.ready, &kept.pipe_ready, &kept.issue}) *time -= start_;
}

void CoreProfile::exiting(const Warp& warp, Stall reason, Cycles cycles) {
  at(warp.pc - 1).stalls[static_cast<size_t>(reason)] += cycles;
}

void CoreProfile::executing(const Warp& warp, const Instruction& instruction) {
  latest_pc_ = warp.pc;
  InstructionProfile& profile = at(warp.pc);
  ++profile.executions;
  profile.lanes += count_bits(warp.exec() & warp.all_lanes());

  is_stepping_ = stepped_block == warp.block->number && warp.index == focus_.warp && is_in_focus(warp.port->now);
  if (!is_stepping_) return;
  ran_out_of_steps = steps.size() == kMostSteps * (focus_.to != kNever ? 10 : 1);
  is_stepping_ = !ran_out_of_steps;
  if (!is_stepping_) return;
  steps.push_back({warp.pc, warp.port->now - start_, warp.exec() & warp.all_lanes(), 0, {}});
  if (steps.size() <= kMostSteps) steps.back().reads = registers_in(warp, instruction.sources);
  for (const std::vector<Path>* paths : {&warp.waiting, &warp.yielded, &warp.held})
    std::ranges::copy(*paths, std::back_inserter(steps.back().parked));
}

// A load's value is in its register at once, but an atomic's is not.
void CoreProfile::report(const Warp& warp, const Instruction& instruction) {
  const TimingOp& op = kernel_.ops[instruction.first_op + instruction.op_count - 1];
  EventLog::Issue issue{{warp.port->now,
                         launch_,
                         warp.block->core,
                         warp.block->number,
                         warp.index,
                         op.code_offset,
                         instruction.text,
                         kUnitNames[static_cast<size_t>(op.unit)],
                         warp.active,
                         {}},
                        {}};
  if (events_->wants.values && !instruction.results.empty() && instruction.results[0].kind == Operand::Kind::Vector &&
      warp.status != Warp::Status::AwaitingCommit) {
    const u32* const row = warp.row(instruction.results[0].index);
    issue.values.assign(row, row + warp.lanes());
  }
  events_->events.emplace_back(std::move(issue));
}

void CoreProfile::executed(const Warp& warp, const Instruction& instruction) {
  if (events_ != nullptr && instruction.op_count != 0) report(warp, instruction);
  instructions[latest_pc_].flops += u64{flops_per_lane(instruction, warp.lanes())} * count_bits(warp.active);
  if (!is_stepping_) return;
  const Access& access = warp.port->access;
  StepRecord& step = steps.back();
  step.active = warp.active;
  // The result of an atomic in global memory is not there yet.
  const bool is_pending =
      warp.status == Warp::Status::AwaitingCommit || (access.global != 0 && access.kind == Access::Kind::Atomic);
  if (steps.size() <= kMostSteps) step.writes = registers_in(warp, instruction.results);
  for (RegisterRecord& write : step.writes) write.values.resize(is_pending ? 0 : write.values.size());
  if ((access.global | access.shared) == 0) return;
  step.kind = access.kind;
  const Allocation* const home =
      access.global != 0 ? warp.port->memory.find(access.addresses[lowest_bit(access.global)]) : nullptr;
  if (home != nullptr) {
    step.buffer = home->name;
    step.buffer_start = home->base;
  }
  step.global = access.global;
  step.shared = access.shared;
  step.bytes = access.bytes;
  step.addresses.assign(access.addresses.begin(), access.addresses.begin() + warp.lanes());
}

void CoreProfile::passed(u32 passes, u32 fewest_passes) {
  instructions[latest_pc_].passes += passes;
  instructions[latest_pc_].conflicts += passes - fewest_passes;
  if (is_stepping_) steps.back().passes = passes;
}

void CoreProfile::accessed() { ++instructions[latest_pc_].accesses; }

void CoreProfile::requested(u64 words, bool is_local) {
  InstructionProfile& profile = instructions[latest_pc_];
  ++profile.requests;
  profile.local_requests += is_local ? 1 : 0;
  profile.used_bytes += count_bits(words) * sizeof(u32);
  for (u32 first = 0; first < 64; first += sector_words_)
    profile.sectors += (words >> first & low_bits(sector_words_)) != 0 ? 1 : 0;
  if (is_stepping_) ++steps.back().requests;
}

Profile::Profile(const Launch& of_launch, const GpuConfig& config, const Focus& of_focus)
    : launch(of_launch), focus(of_focus) {
  for (u32 core = 0; core < config.chip.processors(); ++core)
    cores.emplace_back(*of_launch.kernel, config, core, focus);
}

std::vector<InstructionProfile> Profile::instructions() const {
  std::vector<InstructionProfile> sums(launch.kernel->code.size());
  for (const CoreProfile& core : cores) {
    for (size_t pc = 0; pc < core.instructions.size(); ++pc) sums[pc] += core.instructions[pc];
  }
  return sums;
}

std::vector<Activity> Profile::activity() const {
  std::vector<Activity> all;
  all.reserve(cores.size());
  for (const CoreProfile& core : cores) all.push_back(core.activity);
  const u32 shift = std::ranges::max(all, {}, &Activity::shift).shift;
  size_t stretches = 0;
  for (Activity& one : all) {
    while (one.shift < shift) one.coarsen();
    stretches = std::max(stretches, one.issues.size());
  }
  for (Activity& one : all) one.issues.resize(stretches);
  return all;
}

}  // namespace heddle
