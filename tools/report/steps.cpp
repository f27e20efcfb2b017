#include "tools/report/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tools/report/step_registers.hpp"

namespace heddle {
namespace {

using Json = nlohmann::json;

// A mask is too wide for JavaScript's numbers.
std::string hex(u64 bits) { return fmt::format("{:x}", bits); }

// Holds each different row of values once. "a+4" stands for a, a + 4, a + 8 and so on.
class ValueTable {
 public:
  size_t number_of(const std::vector<u64>& values) {
    const u64 step = values.size() > 1 ? values[1] - values[0] : 0;
    const auto breaks = [&](u64 one, u64 next) { return next - one != step; };
    const bool is_affine = !values.empty() && std::ranges::adjacent_find(values, breaks) == values.end();
    const std::string text =
        is_affine ? fmt::format("{:x}+{:x}", values[0], step) : fmt::format("{:x}", fmt::join(values, " "));
    const auto [entry, is_new] = numbers_.try_emplace(text, rows.size());
    if (is_new) rows.push_back(text);
    return entry->second;
  }

  std::vector<std::string> rows;

 private:
  std::map<std::string, size_t> numbers_;
};

// As a variable's, or m for a bit a lane, h for what is best left as bits, and ? if the instruction does not say.
char type_of(const ShownRegister& shown) {
  if (shown.variable != nullptr) return shown.variable->type;
  if (shown.is_mask) return 'm';
  const Format format = shown.record->operand.format;
  if (format == Format::F32 || format == Format::F64) return 'f';
  return is_float(format) || is_packed(format) ? 'h' : '?';
}

Json registers_json(const std::vector<ShownRegister>& registers, ValueTable& values) {
  Json json = Json::array();
  for (const ShownRegister& shown : registers) {
    json.push_back({shown.name, fmt::format("{}{}", type_of(shown), shown.record->operand.words),
                    values.number_of(shown.record->values), shown.variable != nullptr ? shown.variable->name : ""});
  }
  return json;
}

Json access_json(const StepRecord& step, ValueTable& values) {
  return {hex(step.global), hex(step.shared),  step.bytes,
          step.passes,      step.requests,     step.kind,
          step.buffer,      step.buffer_start, values.number_of(step.addresses)};
}

// How many of the steps a front end has made of the first one's instruction.
size_t parts_of_first(std::span<const StepRecord> steps, const Kernel& kernel) {
  const std::string& text = kernel.code[steps[0].pc].text;
  size_t count = 1;
  for (bool has_issued = kernel.code[steps[0].pc].op_count != 0; count < steps.size(); ++count) {
    const Instruction& next = kernel.code[steps[count].pc];
    if (steps[count].pc != steps[0].pc + count || (!next.text.empty() && next.text != text)) break;
    if (next.op_count != 0 && std::exchange(has_issued, true)) break;
  }
  return count;
}

}  // namespace

Json steps_json(const CoreProfile& core, const Kernel& kernel, const Variables& variables) {
  StepRegisters registers(kernel, variables);
  ValueTable values;
  Json rows = Json::array();
  for (std::span<const StepRecord> left = core.steps; !left.empty();) {
    const std::span<const StepRecord> parts = left.first(parts_of_first(left, kernel));
    left = left.subspan(parts.size());
    const ShownRegisters shown = registers.of(parts);
    const auto issued =
        std::ranges::find_if(parts, [&](const StepRecord& part) { return kernel.code[part.pc].op_count != 0; });
    const StepRecord& step = issued != parts.end() ? *issued : parts[0];
    if (kernel.code[step.pc].text.empty()) continue;
    Json parked = Json::array();
    for (const Path& path : step.parked) parked.push_back({path.pc, hex(path.lanes)});
    rows.push_back({step.pc, step.cycle, hex(step.running), hex(step.active), parked,
                    registers_json(shown.reads, values), registers_json(shown.writes, values)});
    if (!step.addresses.empty()) rows.back().push_back(access_json(step, values));
  }
  return {{"steps", rows}, {"values", values.rows}};
}

}  // namespace heddle
