// What timed launches of one kernel did, instruction by instruction, for the report and the timeline.
#pragma once

#include <optional>

#include "isa/execute/observer.hpp"
#include "sim/config/gpu_config.hpp"
#include "sim/stats/stall.hpp"

namespace heddle {

class EventLog;

// What is followed in detail. Cycles count from the start of the launch.
struct Focus {
  u32 core = 0;
  std::optional<u64> block;  // Otherwise the core's first.
  u32 warp = 0;
  Cycles from = 0;
  Cycles to = kNever;
};

// A warp's time between two issues: it waits for operands, then for its pipe, and then for its turn.
struct Delay {
  Cycles since, ready, pipe_ready, issue;
  Stall reason, pipe_reason;

  void add_to(std::array<u64, kStalls>& stalls) const {
    stalls[static_cast<size_t>(reason)] += ready - since;
    stalls[static_cast<size_t>(pipe_reason)] += pipe_ready - ready;
    stalls[static_cast<size_t>(Stall::NotSelected)] += issue - pipe_ready;
  }
};

struct InstructionProfile {
  u64 executions = 0, issues = 0;
  u64 lanes = 0;  // Running, summed over the executions.
  u64 flops = 0;
  u64 passes = 0, conflicts = 0;
  u64 accesses = 0, requests = 0, sectors = 0, used_bytes = 0, local_requests = 0;
  std::array<u64, kStalls> stalls{};  // Before it issued.

  void operator+=(const InstructionProfile& other);
};

struct IssueRecord {
  u32 slot;  // Among the core's warp slots.
  u32 pc;
  u64 block;
  u32 warp;
  Delay delay;
};

struct RegisterRecord {
  Operand operand;
  std::vector<u64> values;  // By lane, or just one if it is a scalar register.
};

struct StepRecord {
  u32 pc;
  Cycles cycle;
  Mask running, active;
  std::vector<Path> parked;  // Before the instruction.
  Mask global = 0, shared = 0;
  u32 bytes = 0, passes = 0, requests = 0;
  std::vector<Address> addresses{};  // By lane, if it touched global or shared memory.
  Access::Kind kind = Access::Kind::Load;
  std::string buffer{};      // That the first global address is in,
  Address buffer_start = 0;  // and where it starts.
  std::vector<RegisterRecord> reads{}, writes{};
};

// Issues in each stretch of time. The stretches double in length to stay few.
struct Activity {
  static constexpr u32 kMostStretches = 128;

  u32 shift = 4;
  std::vector<u64> issues;

  void add(Cycles cycle);
  void coarsen();
};

// A core's part. Only that core's host thread uses it.
class CoreProfile final : public Observer {
 public:
  CoreProfile(const Kernel& kernel, const GpuConfig& config, u32 number, const Focus& focus);

  // Only a launch that is `followed` leaves activity, issues and steps.
  void begin(Cycles start, bool followed);
  // Each instruction of the launch with that number is then also reported there, unless it is null.
  void report_to(EventLog* events, u32 launch) {
    events_ = events;
    launch_ = launch;
  }
  void begin_block(const Block& block) override;
  void issuing(const Warp& warp, u32 slot, const Delay& delay);
  // The wait for unfinished accesses after a warp's last instruction.
  void exiting(const Warp& warp, Stall reason, Cycles cycles);
  // These are of the instruction that has just executed: its passes through shared memory's banks, or its access to
  // the L1 and then the words of each line that it asks for.
  void passed(u32 passes, u32 fewest_passes);
  void accessed();
  void requested(u64 words, bool is_local);

  std::vector<InstructionProfile> instructions;  // Empty if the core has run nothing.
  Activity activity;
  std::vector<IssueRecord> issues;
  std::vector<StepRecord> steps;
  std::optional<u64> stepped_block;
  bool ran_out_of_issues = false, ran_out_of_steps = false;

 private:
  void executing(const Warp& warp, const Instruction& instruction) override;
  void executed(const Warp& warp, const Instruction& instruction) override;
  void report(const Warp& warp, const Instruction& instruction);
  InstructionProfile& at(u32 pc);
  bool is_in_focus(Cycles time) const {
    return followed_ && time - start_ >= focus_.from && time - start_ <= focus_.to;
  }

  const Kernel& kernel_;
  u32 sector_words_;
  bool is_chosen_;
  Focus focus_;
  Cycles start_ = 0;
  bool followed_ = false;
  u32 latest_pc_ = 0;
  bool is_stepping_ = false;
  EventLog* events_ = nullptr;
  u32 launch_ = 0;
};

struct Profile {
  Profile(const Launch& of_launch, const GpuConfig& config, const Focus& of_focus);

  std::vector<InstructionProfile> instructions() const;
  // By core, all in the same stretches.
  std::vector<Activity> activity() const;

  Launch launch;
  Focus focus;
  std::vector<CoreProfile> cores;
  bool follows_next = false;  // The launch that is about to run.
};

}  // namespace heddle
