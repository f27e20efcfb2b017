#include "isa/ptx/front_end.hpp"

#include <algorithm>

#include "isa/execute/memory_ops.hpp"
#include "isa/program/features.hpp"
#include "isa/ptx/allocation.hpp"
#include "isa/ptx/builder.hpp"
#include "isa/ptx/costing.hpp"
#include "isa/ptx/generations.hpp"
#include "isa/ptx/hoisting.hpp"
#include "isa/ptx/predication.hpp"
#include "isa/ptx/shared_arrays.hpp"
#include "isa/support/error.hpp"

namespace heddle::ptx {
namespace {

// A warp need not wait for an atomic whose result nothing reads.
void drop_unused_atomic_results(Routine& routine) {
  std::vector<bool> is_read(routine.registers.size());
  for (const Step& step : routine.steps) {
    for (const u32 number : usage_of(step).reads) is_read[number] = true;
  }
  for (Step& step : routine.steps) {
    if (step.instruction.handler != atomic) continue;
    std::erase_if(step.instruction.results,
                  [&](const Operand& result) { return !result.is_register() || !is_read[result.index]; });
  }
}

// With no more registers than this, a core can have all its warps.
u32 free_registers(const Target& target) {
  if (!target.has(Feature::WideAddresses)) return 16;
  return target.has(Feature::LargeRegisterFile) ? 32 : 20;
}

// One order of the instructions, with its cost.
struct Schedule {
  Schedule(const Routine& original, const Target& target, u32 early_words)
      : routine(hoist_loads(original, early_words)), flow(routine.flow()), costed(cost_routine(routine, flow, target)) {
    std::vector<Usage> usages;
    std::ranges::transform(costed, std::back_inserter(usages), &Costed::usage);
    std::vector<VirtualRegister> real = routine.registers;
    for (VirtualRegister& one : real) one.words = one.is_short_address ? 1 : one.words;
    placement = place_registers(real, usages, flow);
    // The stack pointer, and room for what the assembler adds. Tesla has no stack.
    registers = placement.most_live_words + (target.has(Feature::WideAddresses) ? 4 : 1);
  }

  Routine routine;
  ControlFlow flow;
  std::vector<Costed> costed;
  Placement placement;
  u32 registers;
};

// The real assembler starts fewer loads early if that keeps a kernel within the registers of full occupancy.
Schedule choose_schedule(const Routine& routine, const Target& target) {
  const u32 full_occupancy = free_registers(target);
  const u32 most_early = full_occupancy / 2;
  Schedule eager(routine, target, most_early);
  if (eager.registers <= full_occupancy || eager.registers > full_occupancy + most_early) return eager;
  for (const u32 quarters : {3, 2, 1}) {
    if (Schedule lean(routine, target, most_early * quarters / 4); lean.registers <= full_occupancy) return lean;
  }
  return eager;
}

void add_timing(Schedule& schedule, const Target& target, Kernel& kernel) {
  const u32 instruction_bytes = target.has(Feature::ControlBits) ? 16 : 8;
  Routine& routine = schedule.routine;
  const std::vector<Costed>& costed = schedule.costed;
  const Placement& placement = schedule.placement;
  // While registers cost no occupancy, ptxas 13.0 spends about a quarter more of them on its schedule.
  const u32 spent = target.has_sass() ? std::min(schedule.registers * 5 / 4, free_registers(target)) : 0;
  kernel.resources.vector_registers = std::max(schedule.registers, spent);
  kernel.vector_slots = placement.vector_words;
  kernel.slots = placement.vector_words + placement.predicates;
  if (kernel.slots > std::numeric_limits<Slot>::max()) throw InputError("the kernel has too many live registers");

  const auto slots_of = [&](const std::vector<u32>& numbers) {
    std::vector<Slot> slots;
    slots.reserve(numbers.size());
    for (const u32 number : numbers)
      slots.push_back(placement.first_word[number] +
                      (routine.registers[number].is_predicate ? kernel.vector_slots : 0));
    return slots;
  };
  for (u32 at = 0; at < costed.size(); ++at) {
    const auto& [cost, usage, merged_bytes] = costed[at];
    for (size_t place = 0; place < cost.units.size(); ++place) {
      TimingOp op = routine.steps[at].waits;
      op.unit = cost.units[place];
      op.passes = cost.passes;
      op.only_multiplies = op.unit == Unit::Fp32 && routine.steps[at].instruction.text.starts_with("mul.");
      op.merged_bytes = merged_bytes;
      op.code_offset = kernel.code_bytes;
      op.reads = slots_of(cost.chained && place > 0 ? usage.writes : usage.reads);
      if (cost.chained || place + 1 == cost.units.size()) op.writes = slots_of(usage.writes);
      kernel.add_op(routine.steps[at].instruction, std::move(op));
      kernel.code_bytes += instruction_bytes;
    }
  }
}

// Packs the registers that execution stores, which keeps thousands of warps small on the host.
void add_code(Routine& routine, const ControlFlow& flow, Kernel& kernel) {
  std::vector<Usage> usages;
  std::ranges::transform(routine.steps, std::back_inserter(usages), usage_of);
  const Placement placement = place_registers(routine.registers, usages, flow);
  kernel.vector_words = placement.vector_words;
  kernel.scalar_words = kFirstFreeScalar + placement.predicates;
  const auto renumber = [&](Operand& operand) {
    if (operand.is_register())
      operand.index =
          placement.first_word[operand.index] + (operand.kind == Operand::Kind::Scalar ? kFirstFreeScalar : 0);
  };
  for (Step& step : routine.steps) {
    Instruction& instruction = kernel.code.emplace_back(std::move(step.instruction));
    std::ranges::for_each(instruction.results, renumber);
    std::ranges::for_each(instruction.sources, renumber);
    renumber(instruction.guard);
    instruction.target = step.exits.target;
  }
  rank_paths(flow, kernel.code);
}

class PtxModule final : public Module {
 public:
  PtxModule(File file, const Target& target, DeviceMemory& memory, const SharedVariables& shared,
            RegisterCounter count_registers)
      : file_(std::move(file)), target_(target), memory_(memory), count_registers_(std::move(count_registers)) {
    for (const Declaration& variable : file_.variables) {
      if (variable.space == "shared") continue;
      if (const auto placed = shared.placed.find(variable.name); placed != shared.placed.end()) {
        if (placed->second.bytes != variable.bytes())
          throw InputError("{}: {} has another size in the machine code", file_.name, source_name(variable.name));
        variables_.insert(*placed);
        continue;
      }
      // Maths libraries read their tables in whole vectors, past the last element.
      constexpr u64 kVectorBytes = 16;
      const u64 room = variable.space == "const" ? round_up(variable.bytes(), kVectorBytes) : variable.bytes();
      variables_[variable.name] = {memory.allocate("variable '" + source_name(variable.name) + "'", room),
                                   variable.bytes()};
    }
    for (const Declaration& variable : file_.variables) {
      if (variable.space != "shared" && !(shared.keep_values && shared.placed.contains(variable.name)))
        initialise(variable);
    }
  }

  std::vector<std::string> kernel_symbols() const override {
    std::vector<std::string> symbols;
    for (const Function& function : file_.functions) {
      if (function.is_kernel) symbols.push_back(function.name);
    }
    return symbols;
  }

 private:
  void initialise(const Declaration& variable) {
    std::byte* into = memory_.view(variables_[variable.name].address, variable.bytes()).data();
    for (const Term& term : variable.initialiser) {
      u64 bits = literal_bits(term, variable.type);
      if (term.kind == Term::Kind::Name)
        bits = variables_.contains(term.name) ? variables_[term.name].address + term.value
                                              : file_.address_of_function(term.name);
      bits = (bits & term.mask) >> lowest_bit(term.mask);
      std::memcpy(into, &bits, variable.type.bytes());
      into += variable.type.bytes();
    }
  }

  Kernel declare(const std::string& symbol) const override {
    constexpr u64 kMostBytes = 1 << 20;
    Kernel kernel;
    kernel.isa = "ptx";
    const Function& entry = *file_.function_named(symbol);
    kernel.cluster = entry.cluster;
    for (const Declaration& parameter : entry.parameters) {
      if (parameter.elements > kMostBytes || kernel.argument_bytes > kMostBytes)
        throw InputError("{}: the parameters of {} are too large", file_.name, source_name(symbol));
      const u32 offset = round_up(kernel.argument_bytes, parameter.alignment);
      kernel.parameters.push_back({offset, static_cast<u32>(parameter.bytes()), parameter.is_pointer});
      // Compilers declare a pointer as an integer, and clang everything as bits.
      if (parameter.type.kind == 'f' && parameter.type.bits >= 32 && !parameter.type.is_pair && parameter.elements == 1)
        kernel.parameters.back().type = parameter.type.bits == 32 ? "float" : "double";
      if (parameter.type.kind != 'b' && parameter.type.kind != 'f' && parameter.type.bits == 32 &&
          parameter.elements == 1)
        kernel.parameters.back().type = "int";
      kernel.argument_bytes = offset + parameter.bytes();
    }
    return kernel;
  }

  void decode(Kernel& kernel) override {
    const Function& entry = *file_.function_named(kernel.symbol);
    Builder builder(file_, target_, variables_, kernel, {});
    Routine routine = builder.build(entry);
    // Dynamic shared memory follows the static.
    const Layout layout{round_up(kernel.resources.shared_bytes, std::max(builder.dynamic_shared_alignment, 1U)),
                        builder.needs_stack};
    kernel.has_cluster_barrier = builder.has_cluster_barrier;
    if ((builder.dynamic_shared_alignment != 0 && layout.dynamic_shared_base != 0) || layout.has_stack) {
      kernel.resources = {};
      kernel.shared_arrays.clear();
      routine = Builder(file_, target_, variables_, kernel, layout).build(entry);
      kernel.resources.shared_bytes = std::max(kernel.resources.shared_bytes, layout.dynamic_shared_base);
    }
    drop_unused_atomic_results(routine);
    mark_shared_arrays(routine);
    adapt_costs(routine, target_);
    predicate_short_branches(routine);
    Schedule schedule = choose_schedule(routine, target_);
    add_timing(schedule, target_, kernel);
    add_code(schedule.routine, schedule.flow, kernel);

    kernel.code_address = memory_.allocate("the kernel's code", kernel.code_bytes);
    Resources& resources = kernel.resources;
    resources.estimated = true;
    resources.max_threads = entry.max_threads;
    resources.min_blocks = entry.min_blocks;
    if (entry.max_registers != 0)
      resources.vector_registers = std::min(resources.vector_registers, entry.max_registers);
    // An eighth is allowed for what the assembler keeps in uniform registers, or computes again.
    const u32 surely_needed =
        std::min(schedule.placement.most_words_between_blocks * 7 / 8, resources.vector_registers);
    kernel.least_registers = [count = count_registers_, symbol = kernel.symbol, surely_needed] {
      return count ? count(symbol).value_or(surely_needed) : surely_needed;
    };
  }

  File file_;
  const Target& target_;
  DeviceMemory& memory_;
  RegisterCounter count_registers_;
};

}  // namespace

std::unique_ptr<Module> load(const std::string& text, const std::string& file_name, const Target& target,
                             DeviceMemory& memory, const SharedVariables& shared, RegisterCounter count_registers) {
  return std::make_unique<PtxModule>(parse(text, file_name), target, memory, shared, std::move(count_registers));
}

}  // namespace heddle::ptx
