// A decoded kernel and what it needs from the GPU.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "isa/program/instruction.hpp"
#include "isa/program/timing_op.hpp"

namespace heddle {

struct Parameter {
  u32 offset = 0;
  u32 bytes = 0;
  bool is_pointer = false;  // False where the file does not say.
  std::string type{};       // As C spells it; empty where the file does not say.
};

// An argument that the driver adds after the user's.
struct HiddenArgument {
  Special value;
  u32 offset;
  u32 bytes;
  u64 added = 0;
  Address from = 0;  // If not zero, the value is what is there when the kernel is launched.
};

// What NVIDIA's driver leaves in %envreg1 and those after it. CUDA's headers fix the first two, and Heddle's OpenCL
// prelude reads the rest.
inline constexpr std::array kEnvironment = {Special::WorkspaceHigh, Special::WorkspaceLow, Special::OffsetX,
                                            Special::OffsetY,       Special::OffsetZ,      Special::Dimensions};

// Takes what a kernel prints.
using Printer = std::function<void(std::string_view)>;

struct Launch;
class Plan;

// The part of a vendor's runtime that a running kernel talks to.
class HostService {
 public:
  virtual ~HostService() = default;
  // Says whether memory changed.
  virtual bool answer(const Launch& launch) = 0;
  virtual void end_launch(const Printer& print) = 0;
};

struct Resources {
  u32 vector_registers = 0;
  u32 scalar_registers = 0;
  bool estimated = false;  // The real allocation is made by a compiler that we did not run.
  u32 shared_bytes = 0;
  u32 local_bytes = 0;  // For each thread.
  u32 max_threads = 0;  // In a block; zero for no limit of the kernel's own.
  u32 min_blocks = 0;   // That the compiler was asked to fit on a core.
};

struct SharedArray {
  std::string name;
  u32 offset;
  u32 bytes;
};

// Registers as machine code names them: "v" for v0 onwards, or "vcc".
struct NamedRegisters {
  enum class Style : u8 { Numbered, Single, NumberedMasks, SingleMask };

  std::string name;
  Operand::Kind kind;
  u32 first;
  u32 count;
  Style style = Style::Numbered;
};

struct Kernel {
  std::string name;    // As written in the source.
  std::string symbol;  // Mangled.
  std::string isa;
  std::string fallback;  // Why this is PTX, if machine code was tried first.
  u32 warp_size = 32;

  std::vector<Parameter> parameters;
  bool parameters_known = true;  // Hand-written assembly may give only their total size.
  std::vector<HiddenArgument> hidden_arguments;
  u32 argument_bytes = 0;
  u32 first_argument = 0;               // Where the parameters start.
  u32 pointer_bytes = sizeof(Address);  // A shorter pointer is the low bytes of an address.
  Resources resources;
  // Where the registers are estimated, the fewest that the real compiler could give a thread. Asking may run it.
  std::function<u32()> least_registers;
  u32 stack_room = 0;     // The local bytes that are for calls of unknown depth, for each KiB of a stack's limit.
  u32 shared_origin = 0;  // The address of a block's first shared byte.
  std::vector<SharedArray> shared_arrays;  // Those of a fixed size, where the code names them.
  std::array<u32, 3> cluster{};            // In blocks; zeros if the launch may choose.
  bool has_cluster_barrier = false;
  std::shared_ptr<HostService> host;
  // If not zero, a launch leaves here the core's cycles for each tick of Special::RealTime, times 65,536.
  Address clock_ratio_at = 0;

  std::vector<Instruction> prologue;  // Sets the registers that hardware would; takes no time.
  std::vector<Instruction> code;
  u32 vector_words = 0;  // Registers that execution needs to store, for each lane and for each warp.
  u32 scalar_words = kFirstFreeScalar;
  std::vector<NamedRegisters> register_names;  // PTX has none, as only its text names its registers.
  mutable std::shared_ptr<const Plan> plan;    // Made when it is first launched.

  std::vector<TimingOp> ops;
  u32 vector_slots = 0;
  u32 slots = 0;
  Address code_address = 0;
  u32 code_bytes = 0;
  std::map<Address, u32> index_at;  // For jumps to computed addresses.

  void add_op(Instruction& instruction, TimingOp op) {
    if (instruction.op_count++ == 0) instruction.first_op = ops.size();
    instruction.lane_op_count += op.per_lane ? 1 : 0;
    ops.push_back(std::move(op));
  }
};

}  // namespace heddle
