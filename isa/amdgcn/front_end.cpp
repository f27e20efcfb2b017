#include "isa/amdgcn/front_end.hpp"

#include <algorithm>
#include <set>

#include "isa/amdgcn/code_object.hpp"
#include "isa/amdgcn/descriptor.hpp"
#include "isa/amdgcn/kept_text.hpp"
#include "isa/amdgcn/printing.hpp"
#include "isa/execute/control.hpp"
#include "isa/execute/intrinsics.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle::amdgcn {
namespace {

template <class Visit>
void for_each_vector(std::vector<Decoded>& code, const Visit& visit) {
  for (Decoded& decoded : code) {
    for (std::vector<Operand>* operands :
         {&decoded.instruction.results, &decoded.instruction.sources, &decoded.reads, &decoded.writes}) {
      for (Operand& operand : *operands) {
        if (operand.kind == Operand::Kind::Vector) visit(operand);
      }
    }
  }
}

// Stores the accumulation registers straight after the VGPRs that are used. Returns the number of both.
u32 pack_vectors(std::vector<Decoded>& code, u32 declared, std::vector<NamedRegisters>& names) {
  constexpr u32 kThreadIndices = 3;
  u32 vgprs = std::clamp(declared, kThreadIndices, kSpareVgpr);
  for_each_vector(code, [&](const Operand& operand) {
    if (operand.index < kSpareVgpr) vgprs = std::max(vgprs, operand.index + operand.words);
  });
  u32 all = vgprs;
  for_each_vector(code, [&](Operand& operand) {
    if (operand.index >= kSpareVgpr) operand.index += vgprs - kSpareVgpr;
    all = std::max(all, operand.index + operand.words);
  });
  using enum NamedRegisters::Style;
  using enum Operand::Kind;
  names = {{"v", Vector, 0, vgprs},
           {"a", Vector, vgprs + kFirstAgpr - kSpareVgpr, all},
           {"s", Scalar, kFirstSgpr, kScalarWords - kFirstSgpr},
           {"scc", Scalar, kScc, 1, Single},
           {"m0", Scalar, kM0, 1, Single},
           {"vcc", Scalar, kVcc, 1, SingleMask},
           {"exec", Scalar, kExecRegister, 1, SingleMask}};
  return all;
}

std::vector<Slot> slots_of(const std::vector<Operand>& operands, u32 vector_slots) {
  std::vector<Slot> slots;
  for (const Operand& operand : operands) {
    const u32 first = operand.index + (operand.kind == Operand::Kind::Scalar ? vector_slots : 0);
    for (u32 word = 0; operand.is_register() && word < operand.words; ++word) slots.push_back(first + word);
  }
  return slots;
}

class AmdModule final : public Module {
 public:
  AmdModule(std::string content, const std::string& file_name, const Target& target, DeviceMemory& memory)
      : object_(std::move(content), file_name, target.name),
        target_(target),
        memory_(memory),
        image_(object_.load(memory)),
        kept_text_(object_.section_named(kTextSection)),
        print_formats_(object_.print_formats()) {
    if (target.is_read_as_text() && !object_.descriptors.empty() && object_.section_named(kTextSection).empty())
      throw InputError("{} is machine code for {}, which LLVM cannot read; give Heddle its source or its assembly",
                       file_name, target.name);
    for (const auto& [name, extent] : object_.variables) variables_[name] = {image_.start + extent.start, extent.bytes};
    for (const auto& [name, extent] : object_.functions) {
      if (!object_.descriptors.contains(name)) callable_[image_.start + extent.start] = extent;
    }
  }

  std::vector<std::string> kernel_symbols() const override { return keys_of(object_.descriptors); }

 private:
  std::vector<Line> read(const Extent& extent, u64 skipped_bytes, u32 lanes) const {
    const Address start = image_.start + extent.start + skipped_bytes;
    const std::span code = memory_.view(start, extent.bytes - std::min(skipped_bytes, extent.bytes));
    return target_.is_read_as_text() ? kept_text_.lines(code, start - image_.start, start)
                                     : disassemble(code, start, target_, lanes);
  }

  // Code finds a function, or the word that holds its address, by adding a literal to the program counter.
  std::optional<Address> function_named_by(std::span<const Line> lines) const {
    if (!lines[0].text.starts_with("s_getpc")) return std::nullopt;
    const auto adds = [](const Line& line) {
      return line.text.starts_with("s_add_u32") || line.text.starts_with("s_add_co_u32");
    };
    const auto sum = std::ranges::find_if(lines, adds);
    if (sum == lines.end()) return std::nullopt;
    Address address = lines[0].address + lines[0].bytes + static_cast<i32>(sum->last_word);
    if (!callable_.contains(address) && memory_.find(image_.start)->holds(address, sizeof address))
      std::memcpy(&address, memory_.view(address, sizeof address).data(), sizeof address);
    return callable_.contains(address) ? std::optional(address) : std::nullopt;
  }

  // The kernel's own code, and every function that it might call.
  std::vector<Line> lines_of(const Kernel& kernel, u64 skipped_bytes) const {
    if (!object_.functions.contains(kernel.symbol))
      throw InputError("the kernel {} has a descriptor but no code; is .globl missing?", kernel.symbol);
    std::vector<Line> lines = read(object_.functions.at(kernel.symbol), skipped_bytes, kernel.warp_size);
    if (std::ranges::none_of(lines, [](const Line& line) { return line.text.starts_with("s_swappc"); })) return lines;
    std::set<Address> added;
    const auto add = [&](Address function) {
      if (added.insert(function).second)
        std::ranges::move(read(callable_.at(function), 0, kernel.warp_size), std::back_inserter(lines));
    };
    if (object_.may_call_through_pointers(kernel.symbol)) {
      for (const auto& [function, extent] : callable_) add(function);
      return lines;
    }
    for (size_t at = 0; at < lines.size(); ++at) {
      if (const std::optional<Address> function = function_named_by(std::span(lines).subspan(at))) add(*function);
    }
    return lines;
  }

  std::vector<Decoded> decode_lines(const std::vector<Line>& lines, Mode mode, Kernel& kernel) const {
    std::vector<Decoded> code;
    std::vector<u32> modes;
    Refusals refusals;
    SourceLine source;
    const auto place = [](const SourceLine& line, Address offset) {
      return line.line != 0 ? describe(line) : fmt::format("{:#x}", offset);
    };
    for (const Line& line : lines) {
      const Address offset = line.address - image_.start;
      // What the compiler added has no line of its own.
      if (SourceLine own = object_.source_of(offset); own.line != 0) source = std::move(own);
      kernel.index_at[line.address] = code.size();
      try {
        const u32 mode_before = mode.bits;
        for (Decoded& decoded : decode_line(line, target_, kernel.warp_size, mode)) {
          decoded.instruction.text = line.text;
          if (decoded.op.unit == Unit::Plugin)
            decoded.instruction.text.replace(0, line.text.find(' '),
                                             "heddle." + intrinsic_at(decoded.op.intrinsic).name);
          decoded.instruction.source = source;
          decoded.op.code_offset = offset;
          code.push_back(std::move(decoded));
          modes.push_back(mode_before);
        }
      } catch (const Unsupported& problem) {
        refusals.add(problem, place(source, offset));
      }
    }
    refusals.throw_if_any(kernel.symbol);
    for (size_t at = 0; at < code.size(); ++at) {
      auto& [instruction, op, target, issues, follower, reads, writes] = code[at];
      if (!target) continue;
      const auto found = kernel.index_at.find(*target);
      if (found == kernel.index_at.end() || modes[found->second] != modes[at]) {
        refusals.add({found == kernel.index_at.end() ? "a branch out of the function"
                                                     : "a branch across a change of the float mode"},
                     place(instruction.source, op.code_offset));
      } else {
        instruction.target = found->second;
        // The code has only a distance in words. A label is named after the instruction that it stands before.
        instruction.text =
            fmt::format("{} L{}", instruction.text.substr(0, instruction.text.rfind(' ')), found->second);
      }
    }
    refusals.throw_if_any(kernel.symbol);
    return code;
  }

  Kernel declare(const std::string& symbol) const override {
    Kernel kernel;
    kernel.isa = "amdgcn";
    kernel.code_address = image_.start;
    kernel.code_bytes = image_.bytes;
    if (const auto ratio = variables_.find("heddle_clock_ratio"); ratio != variables_.end())
      kernel.clock_ratio_at = ratio->second.address;
    object_.describe(symbol, kernel);
    return kernel;
  }

  void connect_host(Kernel& kernel) const {
    Kernel ignored;
    const std::map<std::string, u32> pointers = object_.describe(kernel.symbol, ignored);
    const auto offset_if = [&](bool wanted, const char* kind) {
      return wanted && pointers.contains(kind) ? std::optional(pointers.at(kind)) : std::nullopt;
    };
    const bool calls_host = std::ranges::count(kernel.code, &interrupt_host, &Instruction::handler) != 0;
    if (const std::optional<u32> offset = offset_if(calls_host, "hidden_heap_v1"))
      kernel.hidden_arguments.push_back({Special::HeapRecords, *offset, sizeof(Address)});
    add_printing(kernel, memory_, offset_if(calls_host, "hidden_hostcall_buffer"),
                 offset_if(!print_formats_.empty(), "hidden_printf_buffer"), print_formats_);
  }

  void decode(Kernel& kernel) override {
    const Entry entry =
        apply_descriptor(memory_, image_.start + object_.descriptors.at(kernel.symbol).start, target_, kernel);
    std::vector<Decoded> code = decode_lines(lines_of(kernel, entry.skipped_bytes), entry.mode, kernel);
    kernel.vector_words = kernel.vector_slots =
        pack_vectors(code, kernel.resources.vector_registers, kernel.register_names);
    kernel.scalar_words = kScalarWords;
    kernel.slots = kernel.vector_slots + kScalarWords;
    for (Decoded& decoded : code) {
      decoded.op.reads = slots_of(decoded.reads, kernel.vector_slots);
      decoded.op.writes = slots_of(decoded.writes, kernel.vector_slots);
      Instruction& instruction = kernel.code.emplace_back(std::move(decoded.instruction));
      if (decoded.issues) kernel.add_op(instruction, std::move(decoded.op));
    }
    kernel.code.push_back(end_of_code());
    connect_host(kernel);
  }

  CodeObject object_;
  const Target& target_;
  DeviceMemory& memory_;
  Extent image_;
  KeptText kept_text_;
  std::vector<std::string> print_formats_;
  std::map<Address, Extent> callable_;  // The functions that are not kernels, by their place in memory.
};

}  // namespace

std::unique_ptr<Module> load(std::string content, const std::string& file_name, const Target& target,
                             DeviceMemory& memory) {
  return std::make_unique<AmdModule>(std::move(content), file_name, target, memory);
}

}  // namespace heddle::amdgcn
