#include "isa/sass/front_end.hpp"

#include <llvm/ADT/StringRef.h>

#include "isa/execute/control.hpp"
#include "isa/execute/convergence.hpp"
#include "isa/program/features.hpp"
#include "isa/sass/linking.hpp"
#include "isa/sass/statement.hpp"
#include "isa/sass/uniform_registers.hpp"
#include "isa/sass/waiting_loops.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle::sass {
namespace {

// Bits 105 to 121 of the 128.
ControlBits control_bits(const Line& line) {
  const auto field = [&](u32 first, u32 length) {
    return static_cast<u8>(line.encoding[1] >> (first - 64) & low_bits(length));
  };
  return {true, field(105, 4), field(109, 1) == 0, field(110, 3), field(113, 3), field(116, 6)};
}

Statement decode_line(const Line& line, Context& context) {
  static const Decoders kDecoders = [] {
    Decoders decoders;
    for (const auto add :
         {add_integer_decoders, add_logic_decoders, add_float_decoders, add_conversion_decoders, add_memory_decoders,
          add_constant_decoders, add_control_decoders, add_lane_decoders, add_matrix_decoders, add_warpgroup_decoders,
          add_bulk_copy_decoders, add_barrier_object_decoders, add_texture_decoders})
      add(decoders);
    return decoders;
  }();
  llvm::StringRef guard;
  llvm::StringRef rest = line.text;
  if (rest.consume_front("@")) std::tie(guard, rest) = rest.split(' ');
  const auto [opcode, operands] = rest.ltrim().split(' ');
  Statement statement(opcode.str(), guard.str(), operands.str(), line, context);
  statement.is_uniform = opcode.starts_with("U") && !kDecoders.contains(statement.base());
  const auto decoder = kDecoders.find(statement.base().substr(statement.is_uniform ? 1 : 0));
  if (decoder == kDecoders.end()) statement.refuse();
  decoder->second(statement);
  if (!statement.finished() || statement.operands_left() != 0) statement.refuse();
  return statement;
}

// The reuse cache has a place for each operand position and bank, which any read through it replaces.
class ReuseCache {
 public:
  void pass(Statement& statement) {
    for (size_t port = 0; port < std::min(statement.ports.size(), kept_.size()); ++port) {
      const auto& [operand, keeps] = statement.ports[port];
      if (operand.kind != Operand::Kind::Vector) continue;
      for (u32 index = operand.index; index < operand.index + operand.words; ++index) {
        std::optional<Slot>& place = kept_[port][index % 2];
        if (place == index) statement.op.reused.push_back(index);
        place = keeps ? std::optional<Slot>(index) : std::nullopt;
      }
    }
  }

 private:
  std::array<std::array<std::optional<Slot>, 2>, 3> kept_{};
};

// A stack that recursion or alloca moves has no size in the cubin.
u32 extra_stack_bytes(const Listing& listing) {
  constexpr u32 kStackBytes = 2048;
  const auto moves_stack = [](const Line& line) {
    const llvm::StringRef head = llvm::StringRef(line.text).split(',').first;
    return head.ends_with(" R1") && !head.contains("ST");
  };
  return std::ranges::count_if(listing.lines, moves_stack) > 2 ? kStackBytes : 0;
}

// USETMAXREG can give a warp more than its block started with.
u32 most_registers(const Listing& listing, u32 at_start) {
  u64 most = at_start;
  for (const Line& line : listing.lines) {
    const llvm::StringRef text = line.text;
    if (text.contains("USETMAXREG")) most = std::max(most, parse_integer(text.rsplit(' ').second).value_or(0));
  }
  return std::min<u64>(most, 255);
}

// The instruction that ends a group of copies stays on a dependence counter until they have finished.
void find_group_counters(Context& context) {
  for (const Line& line : context.listing.lines) {
    if (line.text.ends_with("LDGDEPBAR")) context.group_counters[kCopyCounter] |= bit(control_bits(line).write_counter);
    if (line.text.ends_with("UTMACMDFLUSH"))
      context.group_counters[kBulkCounter] |= bit(control_bits(line).read_counter);
  }
}

// Turns offsets into places in the code.
void resolve_branches(Kernel& kernel) {
  for (Instruction& instruction : kernel.code) {
    if (instruction.handler == branch_stacked || instruction.handler == branch_unanimously ||
        instruction.handler == branch_if_any || instruction.handler == branch_on_divergence<false> ||
        instruction.handler == branch_on_divergence<true>)
      instruction.target = kernel.index_at.at(instruction.target);
  }
}

// A framework's cubin has hundreds of kernels, of which a program launches a few, so each is listed alone. But nvdisasm
// is slow to start, so a small cubin is listed whole, and one that is much used in runs of neighbours.
std::vector<u32> batch_of(const std::vector<Entry>& entries, const Entry& wanted, size_t listed_so_far) {
  constexpr u64 kSmallBytes = 64 << 10;
  constexpr size_t kFewKernels = 16;
  constexpr u64 kBatchBytes = 512 << 10;
  u64 all_bytes = 0;
  for (const Entry& entry : entries) all_bytes += entry.code_bytes;
  if (all_bytes > kSmallBytes && listed_so_far < kFewKernels) return {wanted.symbol_index};
  std::vector<u32> batch;
  u64 bytes = 0;
  for (const Entry& entry : entries) {
    if (bytes >= kBatchBytes) {
      if (&entry > &wanted) break;
      batch.clear();
      bytes = 0;
    }
    batch.push_back(entry.symbol_index);
    bytes += entry.code_bytes;
  }
  return batch.size() == entries.size() ? std::vector<u32>{} : batch;
}

class SassModule final : public Module {
 public:
  SassModule(const std::string& cubin, Disassembler disassemble, const std::string& file_name, const Target& target,
             DeviceMemory& memory)
      : cubin_(cubin, file_name, memory), disassemble_(std::move(disassemble)), target_(target), memory_(memory) {
    variables_ = cubin_.variables;
  }

  std::vector<std::string> kernel_symbols() const override {
    std::vector<std::string> symbols;
    std::ranges::transform(cubin_.entries, std::back_inserter(symbols), &Entry::symbol);
    return symbols;
  }

 private:
  const Entry& entry_of(const std::string& symbol) const { return cubin_.entries[cubin_.entry_of.at(symbol)]; }

  Kernel declare(const std::string& symbol) const override {
    // Hopper's cubins count the system's part of shared memory, which comes first.
    constexpr u32 kSystemSharedBytes = 1024;
    const Entry& entry = entry_of(symbol);
    Kernel kernel;
    kernel.isa = "sass";
    kernel.parameters = entry.parameters;
    for (const Parameter& parameter : entry.parameters)
      kernel.argument_bytes = std::max(kernel.argument_bytes, round_up(parameter.offset + parameter.bytes, 8U));
    kernel.resources = entry.resources;
    kernel.shared_origin = target_.has(Feature::SystemSharedBytes) ? kSystemSharedBytes : 0;
    kernel.resources.shared_bytes -= std::min(kernel.resources.shared_bytes, kernel.shared_origin);
    kernel.cluster = entry.cluster;
    return kernel;
  }

  const std::string& text_of_function(std::span<const std::string> names) {
    if (!texts_.contains(names[0])) {
      std::vector<u32> symbols;
      for (const std::string& name : names) symbols.push_back(cubin_.routines.at(name).symbol_index);
      // nvdisasm gives a name that recurs an ending of its own, so that function is listed alone.
      const size_t mark = names[0].find('#');
      if (mark != std::string::npos) symbols.resize(1);
      for (auto& [name, text] : split_listing(disassemble_(symbols))) {
        const bool is_wanted = mark != std::string::npos && name.starts_with(names[0].substr(0, mark) + "__");
        texts_.emplace(is_wanted ? names[0] : name, std::move(text));
      }
    }
    return texts_[names[0]];
  }

  void decode(Kernel& kernel) override {
    const Entry& entry = entry_of(kernel.symbol);
    if (!texts_.contains(kernel.symbol))
      texts_.merge(split_listing(disassemble_(batch_of(cubin_.entries, entry, texts_.size()))));
    Listing listing = read_listing(texts_[kernel.symbol]);
    Refusals refusals;
    link(cubin_, kernel.symbol, std::bind_front(&SassModule::text_of_function, this), listing, refusals);
    for (const std::string& what : entry.unsupported) refusals.add({what}, kernel.name);
    if (listing.lines.empty()) refusals.add({"code that nvdisasm does not list"}, kernel.name);
    kernel.stack_room = extra_stack_bytes(listing);
    kernel.resources.local_bytes = round_up(kernel.resources.local_bytes + kernel.stack_room, 16U);
    kernel.vector_words = kernel.vector_slots = most_registers(listing, kernel.resources.vector_registers);
    kernel.scalar_words = kScalarWords;
    using enum NamedRegisters::Style;
    kernel.register_names = {{"R", Operand::Kind::Vector, 0, kernel.vector_slots},
                             {"UR", Operand::Kind::Scalar, kFirstUniform, kBarrierVotes - kFirstUniform},
                             {"P", Operand::Kind::Scalar, kFirstPredicate, kPredicates, NumberedMasks},
                             {"UP", Operand::Kind::Scalar, kFirstUniformPredicate, kPredicates, NumberedMasks}};
    kernel.slots = kernel.vector_slots + kScalarWords;
    Constants constants(entry, target_, kernel);
    Context context{target_, listing, constants, kernel};
    find_group_counters(context);
    ReuseCache cache;
    const bool yields = may_yield(listing);
    for (const Line& line : listing.lines) {
      kernel.index_at[line.offset] = kernel.code.size();
      try {
        Statement statement = decode_line(line, context);
        cache.pass(statement);
        if (yields) keep_uniform_registers_by_lane(statement);
        add_statement(statement, kernel);
      } catch (const Unsupported& problem) {
        refusals.add(problem, line.source.line != 0 ? describe(line.source) : fmt::format("{:#x}", line.offset));
      }
    }
    refusals.throw_if_any(kernel.symbol);
    kernel.code_bytes = listing.lines.back().offset + kInstructionBytes;
    kernel.index_at[kernel.code_bytes] = kernel.code.size();
    kernel.code.push_back({.handler = trap, .text = "the end of the code"});
    resolve_branches(kernel);
    mark_waiting_loops(kernel, refusals);
    refusals.throw_if_any(kernel.symbol);
    kernel.code_address = memory_.allocate("the kernel's code", kernel.code_bytes);
  }

  static void add_statement(Statement& statement, Kernel& kernel) {
    TimingOp& op = statement.op;
    const u8 also_waits = op.control.wait_mask;
    op.control = control_bits(statement.line);
    op.control.wait_mask |= also_waits;
    for (u32 counter = 0; counter < kWaitCounters; ++counter) {
      if ((op.control.wait_mask & statement.context.group_counters[counter]) != 0) op.wait_until[counter] = 0;
    }
    op.code_offset = statement.line.offset;
    kernel.add_op(statement.emitted.at(statement.issued), std::move(op));
    std::ranges::move(statement.emitted, std::back_inserter(kernel.code));
  }

  Cubin cubin_;
  Disassembler disassemble_;
  std::map<std::string, std::string> texts_;  // Of the kernels that have been disassembled.
  const Target& target_;
  DeviceMemory& memory_;
};

}  // namespace

std::unique_ptr<Module> load(const std::string& cubin, Disassembler disassemble, const std::string& file_name,
                             const Target& target, DeviceMemory& memory) {
  return std::make_unique<SassModule>(cubin, std::move(disassemble), file_name, target, memory);
}

}  // namespace heddle::sass
