#include "tools/report/step_registers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "isa/support/regex.hpp"

namespace heddle {
namespace {

bool has(const std::vector<ShownRegister>& registers, const std::string& name) {
  return std::ranges::count(registers, name, &ShownRegister::name) != 0;
}

// Those of a PTX instruction's first operand.
std::vector<std::string> ptx_results(const std::string& text) {
  static const Regex kFirstOperand(R"(^(?:@\S+\s+)?\S+\s+(\{[^}]*\}|[^,\[]*))");
  static const Regex kName(R"([%\w$]+)");
  std::vector<std::string> names;
  for (const Match& name : kName.search_all(kFirstOperand.search(text).str(1))) names.push_back(name.str());
  return names;
}

// In another build of a kernel: the one with the same text and line, if both have as many of those.
std::optional<u32> same_instruction(const Kernel& from, u32 pc, const Kernel& in) {
  const auto alike_in = [&](const Kernel& kernel) {
    std::vector<u32> alike;
    for (u32 at = 0; at < kernel.code.size(); ++at) {
      const Instruction& other = kernel.code[at];
      if (other.source.line == from.code[pc].source.line && other.text == from.code[pc].text) alike.push_back(at);
    }
    return alike;
  };
  const std::vector<u32> first = alike_in(from);
  const std::vector<u32> second = alike_in(in);
  if (first.size() != second.size()) return std::nullopt;
  return second[std::ranges::find(first, pc) - first.begin()];
}

bool fits(const VariableLocation& variable, const Operand& operand) { return variable.bytes == 4U * operand.words; }

}  // namespace

// A function that PTX calls has registers of the same names as the kernel's.
StepRegisters::StepRegisters(const Kernel& kernel, const Variables& variables) : kernel_(kernel) {
  const bool has_callees = std::ranges::any_of(kernel.code, [](const Instruction& instruction) {
    return instruction.text.starts_with("call") && instruction.text.find("vprintf") == std::string::npos;
  });
  for (const VariableLocation& variable : variables.locations) {
    if (kernel.isa == "amdgcn") place(variable, variables.amd_kernel);
    if (kernel.isa == "ptx" && !has_callees) by_ptx_register_.emplace(variable.register_name, &variable);
  }
}

// It is the result of the last instruction that wrote its register, if that is in the same basic block.
void StepRegisters::place(const VariableLocation& variable, const Kernel& described) {
  const auto start = described.index_at.find(described.code_address + variable.from);
  if (start == described.index_at.end()) return;
  for (u32 pc = start->second; pc != 0; --pc) {
    if (std::ranges::count(described.code, pc, &Instruction::target) != 0) return;
    for (Operand result : described.code[pc - 1].results) {
      const bool is_whole = fits(variable, result);
      const u32 end = result.index + std::exchange(result.words, 1);
      for (const u32 first = result.index; result.index < end; ++result.index) {
        if (bool is_mask = false; machine_name(result, is_mask) != variable.register_name) continue;
        const std::optional<u32> own = same_instruction(described, pc - 1, kernel_);
        if (own && is_whole && result.index == first)
          by_result_.emplace(std::pair(*own, Key{result.kind, first}), &variable);
        return;
      }
    }
  }
  // The hardware fills the first vector registers with the thread's indices.
  if (variable.register_name.starts_with('v')) {
    latest_writes_.emplace(Key{Operand::Kind::Vector, std::stoul(variable.register_name.substr(1))},
                           ShownRegister{variable.register_name, nullptr, false, &variable});
  }
}

// Empty for a register of the front end's own.
std::string StepRegisters::machine_name(const Operand& operand, bool& is_mask) const {
  using enum NamedRegisters::Style;
  for (const auto& [name, kind, first, count, style] : kernel_.register_names) {
    const u32 number = operand.index - first;
    if (kind != operand.kind || number >= count) continue;
    is_mask |= style == NumberedMasks || style == SingleMask;
    if (style == Single || style == SingleMask) return name;
    const bool is_pair = operand.words == 2 && kernel_.isa == "amdgcn";
    return is_pair ? fmt::format("{}[{}:{}]", name, number, number + 1) : fmt::format("{}{}", name, number);
  }
  return "";
}

void StepRegisters::add_reads(const StepRecord& step, ShownRegisters& shown) const {
  for (const RegisterRecord& record : step.reads) {
    const Operand& operand = record.operand;
    ShownRegister read{"", &record, operand.format == Format::Lanes && operand.kind == Operand::Kind::Scalar};
    if (const auto found = latest_writes_.find({operand.kind, operand.index}); found != latest_writes_.end()) {
      const ShownRegister& written = found->second;
      if (written.variable != nullptr && fits(*written.variable, operand)) read.variable = written.variable;
      if (kernel_.isa == "ptx") read.name = written.name;
      read.is_mask |= kernel_.isa == "ptx" && written.is_mask;
    }
    if (kernel_.isa != "ptx") read.name = machine_name(operand, read.is_mask);
    if (!read.name.empty() && !has(shown.reads, read.name) && !has(shown.writes, read.name))
      shown.reads.push_back(read);
  }
}

void StepRegisters::add_writes(const StepRecord& step, bool gives_results, ShownRegisters& shown) {
  const bool is_ptx = kernel_.isa == "ptx";
  const std::vector<std::string> names =
      is_ptx && gives_results ? ptx_results(kernel_.code[step.pc].text) : std::vector<std::string>{};
  for (size_t at = 0; at < step.writes.size(); ++at) {
    const Operand& operand = step.writes[at].operand;
    const Key key{operand.kind, operand.index};
    ShownRegister write{"", &step.writes[at],
                        operand.kind == Operand::Kind::Scalar && (is_ptx || operand.format == Format::Lanes)};
    if (!is_ptx) write.name = machine_name(operand, write.is_mask);
    if (names.size() == step.writes.size()) write.name = names[at];
    if (by_ptx_register_.contains(write.name) && fits(*by_ptx_register_.at(write.name), operand))
      write.variable = by_ptx_register_.at(write.name);
    if (by_result_.contains({step.pc, key})) write.variable = by_result_.at({step.pc, key});
    for (u32 word = 1; word < operand.words; ++word) latest_writes_.erase({operand.kind, operand.index + word});
    latest_writes_.insert_or_assign(key, write);
    std::erase_if(shown.writes, [&](const ShownRegister& earlier) { return earlier.name == write.name; });
    if (!write.name.empty()) shown.writes.push_back(write);
  }
}

ShownRegisters StepRegisters::of(std::span<const StepRecord> steps) {
  ShownRegisters shown;
  for (size_t at = 0; at < steps.size(); ++at) {
    add_reads(steps[at], shown);
    const auto writes_any = [](const StepRecord& step) { return !step.writes.empty(); };
    add_writes(steps[at], std::ranges::none_of(steps.subspan(at + 1), writes_any), shown);
  }
  return shown;
}

}  // namespace heddle
