#include "isa/amdgcn/front_end.hpp"

#include <algorithm>

#include "isa/amdgcn/code_object.hpp"
#include "isa/amdgcn/descriptor.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle::amdgcn {
namespace {

void run_off_end(Warp& warp, const Instruction& instruction) {
  fault(warp, instruction, 0, "ran past its last instruction; is s_endpgm missing?");
}

Decoded decode_line(const Line& line, Mode& mode) {
  Statement statement(line);
  std::optional<Decoded> decoded = decode_vector(statement, mode);
  if (!decoded) decoded = decode_scalar(statement);
  if (!decoded) decoded = decode_memory(statement);
  if (!decoded) decoded = decode_control(statement, mode);
  if (!decoded) decoded = decode_matrix(statement);
  if (!decoded) statement.refuse();
  statement.refuse_leftovers();
  return std::move(*decoded);
}

template <class Visit>
void for_each_vector(std::vector<Decoded>& code, const Visit& visit) {
  for (Decoded& decoded : code) {
    for (std::vector<Operand>* operands : {&decoded.instruction.results, &decoded.instruction.sources}) {
      for (Operand& operand : *operands) {
        if (operand.kind == Operand::Kind::Vector) visit(operand);
      }
    }
  }
}

// Stores the accumulation registers straight after the VGPRs that are used. Returns the number of both.
u32 pack_vectors(std::vector<Decoded>& code, u32 declared) {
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
  AmdModule(std::string content, const std::string& file_name, const std::string& processor, DeviceMemory& memory)
      : object_(std::move(content), file_name, processor),
        processor_(processor),
        memory_(memory),
        image_(object_.load(memory)) {
    for (const auto& [name, extent] : object_.variables) variables_[name] = {image_.start + extent.start, extent.bytes};
  }

  std::vector<std::string> kernel_symbols() const override { return keys_of(object_.descriptors); }

 private:
  // The kernel's own code and, if it makes calls, every function that it might call.
  std::vector<Line> lines_of(const std::string& symbol) const {
    const auto read = [&](const Extent& extent) {
      const Address start = image_.start + extent.start;
      return disassemble(memory_.view(start, extent.bytes), start, processor_);
    };
    if (!object_.functions.contains(symbol))
      throw InputError("the kernel {} has a descriptor but no code; is .globl missing?", symbol);
    std::vector<Line> lines = read(object_.functions.at(symbol));
    if (std::ranges::none_of(lines, [](const Line& line) { return line.text.starts_with("s_swappc"); })) return lines;
    for (const auto& [name, extent] : object_.functions) {
      if (!object_.descriptors.contains(name)) std::ranges::move(read(extent), std::back_inserter(lines));
    }
    return lines;
  }

  std::vector<Decoded> decode_lines(const std::vector<Line>& lines, Mode mode, const Kernel& kernel,
                                    const std::string& symbol) const {
    std::vector<Decoded> code;
    Refusals refusals;
    SourceLine source;
    for (const Line& line : lines) {
      const Address offset = line.address - image_.start;
      // What the compiler added has no line of its own.
      if (SourceLine own = object_.source_of(offset); own.line != 0) source = std::move(own);
      try {
        Decoded& decoded = code.emplace_back(decode_line(line, mode));
        decoded.instruction.text = line.text;
        decoded.instruction.source = source;
        decoded.op.code_offset = offset;
        if (!decoded.target) continue;
        if (!kernel.index_at.contains(*decoded.target)) throw Unsupported{"a branch out of the function"};
        decoded.instruction.target = kernel.index_at.at(*decoded.target);
      } catch (const Unsupported& problem) {
        refusals.add(problem, source.line != 0 ? describe(source) : fmt::format("{:#x}", offset));
      }
    }
    refusals.throw_if_any(symbol);
    return code;
  }

  Kernel declare(const std::string& symbol) const override {
    Kernel kernel;
    kernel.isa = "amdgcn";
    kernel.warp_size = kMaxLanes;
    kernel.code_address = image_.start;
    kernel.code_bytes = image_.bytes;
    object_.describe(symbol, kernel);
    return kernel;
  }

  void decode(Kernel& kernel) override {
    const std::string& symbol = kernel.symbol;
    const Mode mode =
        apply_descriptor(memory_, image_.start + object_.descriptors.at(symbol).start, processor_, kernel);
    const std::vector<Line> lines = lines_of(symbol);
    for (u32 index = 0; index < lines.size(); ++index) kernel.index_at[lines[index].address] = index;

    std::vector<Decoded> code = decode_lines(lines, mode, kernel, symbol);
    kernel.vector_words = kernel.vector_slots = pack_vectors(code, kernel.resources.vector_registers);
    kernel.scalar_words = kScalarWords;
    kernel.slots = kernel.vector_slots + kScalarWords;
    for (Decoded& decoded : code) {
      decoded.op.reads = slots_of(decoded.instruction.sources, kernel.vector_slots);
      decoded.op.writes = slots_of(decoded.instruction.results, kernel.vector_slots);
      kernel.add_op(kernel.code.emplace_back(std::move(decoded.instruction)), std::move(decoded.op));
    }
    kernel.code.push_back({.handler = run_off_end, .text = "the end of the code"});
  }

  CodeObject object_;
  std::string processor_;
  DeviceMemory& memory_;
  Extent image_;
};

}  // namespace

std::unique_ptr<Module> load(std::string content, const std::string& file_name, const std::string& processor,
                             DeviceMemory& memory) {
  return std::make_unique<AmdModule>(std::move(content), file_name, processor, memory);
}

}  // namespace heddle::amdgcn
