#include <utility>

#include "isa/program/labels.hpp"
#include "isa/support/text.hpp"
#include "sim/chip/occupancy.hpp"
#include "sim/stats/bottleneck.hpp"
#include "tools/cli/command.hpp"
#include "tools/launch/launch_file.hpp"

namespace heddle {
namespace {

void print_arguments(const Kernel& kernel) {
  const std::vector<std::string> types = parameter_types(kernel.symbol);
  std::vector<std::string> arguments;
  for (size_t at = 0; at < kernel.parameters.size(); ++at) {
    const std::string size = count_of(kernel.parameters[at].bytes, "byte");
    arguments.push_back(types.size() == kernel.parameters.size() ? types[at] + " (" + size + ")" : size);
  }
  if (arguments.empty()) arguments.emplace_back(kernel.parameters_known ? "none" : "not described in the file");
  fmt::print("  Arguments  {}\n", join(arguments, ", "));
}

void print_resources(const Kernel& kernel, const GpuConfig& config) {
  const Resources& resources = kernel.resources;
  fmt::print("  Registers  {}{}{}\n", resources.estimated ? "about " : "", resources.vector_registers,
             config.target().is_nvidia() ? "" : fmt::format(" vector, {} scalar", resources.scalar_registers));
  fmt::print("  Memory     {} of static {} a block, {} local a thread\n", size_text(resources.shared_bytes),
             config.terms.shared, size_text(resources.local_bytes));
  std::string_view label = "Occupancy";
  for (u32 threads = 64; threads <= config.core.max_block_threads; threads *= 2) {
    Launch launch;
    launch.kernel = &kernel;
    launch.block = {threads, 1, 1};
    std::string verdict;
    try {
      const Occupancy occupancy = occupancy_of(launch, config);
      verdict = fmt::format("{:>4}, {} per {}, limited by {}", percent(occupancy.theoretical),
                            count_of(occupancy.blocks_per_core, "block"), config.processor_term(),
                            limiter_in_words(occupancy, config));
    } catch (const InputError&) {
      verdict = "does not fit";
    }
    fmt::print("  {:<11}{:>4} threads: {}\n", std::exchange(label, ""), threads, verdict);
  }
}

// "wait 02 write 1 stall 4"
std::string schedule_text(const ControlBits& control) {
  std::string text = control.wait_mask != 0 ? "wait " : "";
  for (const u32 counter : Bits{control.wait_mask}) text += std::to_string(counter);
  if (control.read_counter != ControlBits::kNone) text += fmt::format(" read {}", control.read_counter);
  if (control.write_counter != ControlBits::kNone) text += fmt::format(" write {}", control.write_counter);
  return trim(fmt::format("{} stall {}", text, control.stall)) + " ";
}

// Each instruction with the units that it is issued to; none if the costing pass folded it away.
void print_code(const Kernel& kernel) {
  const bool is_sass = kernel.isa == "sass";
  fmt::print("  Code       {} that issue as {}\n\n",
             count_of(is_sass ? kernel.ops.size() : kernel.code.size(), "instruction"),
             count_of(kernel.ops.size(), "operation"));
  std::string previous_source;
  const std::map<u32, std::string> labels = labels_of(kernel);
  for (size_t at = 0; at < kernel.code.size(); ++at) {
    const Instruction& instruction = kernel.code[at];
    if (labels.contains(at)) fmt::print("{:43}{}:\n", "", labels.at(at));
    if ((is_sass && instruction.op_count == 0) || instruction.text.empty()) continue;
    std::string units = instruction.op_count == 0
                            ? "-"
                            : std::string(kUnitNames.at(static_cast<size_t>(kernel.ops[instruction.first_op].unit)));
    if (instruction.op_count > 1) units += fmt::format(" +{}", instruction.op_count - 1);
    if (is_sass) units = fmt::format("{:<15}{:<26}", units, schedule_text(kernel.ops[instruction.first_op].control));
    const std::string source = describe(instruction.source);
    fmt::print("  {:>5}  {:<18}{:<18}{}\n", is_sass ? instruction.first_op : at,
               source == previous_source ? "" : source + " ", units, instruction.text);
    previous_source = source;
  }
}

ExitStatus run(const Arguments& arguments) {
  const GpuConfig config = arguments.gpu();
  const std::string wanted = arguments.text("kernel");
  if (arguments.has("isa")) check_isa(read_assignment("option", "isa=" + arguments.text("isa")));
  CompileOptions options{.compiler = arguments.text("compiler", "auto"), .warp_size = config.core.warp_size};
  for (const Node& define : arguments.defines()) options.defines[define.key] = define.scalar;
  for (const std::string& folder : arguments.list("include")) options.include_dirs.emplace_back(folder);
  if (wanted.ends_with('>')) options.instantiations = {wanted};

  DeviceMemory memory(config.dram.size);
  const Binary binary = build(arguments.operands[0], config.target(), options);
  for (const std::string& warning : binary.warnings) fmt::print(stderr, "heddle: warning: {}\n", warning);
  const std::unique_ptr<Module> module = load_module(binary, config.target(), memory, arguments.text("isa", "auto"));
  const std::string tools = tools_of(binary.compiler, module->assembler);
  const std::vector<std::string> names = wanted.empty() ? module->kernel_symbols() : std::vector{wanted};
  fmt::print("{} for {}{}: {}\n", arguments.operands[0], config.name, tools.empty() ? "" : ", by " + tools,
             count_of(module->kernel_symbols().size(), "kernel"));
  ExitStatus status = kSuccess;
  for (const std::string& name : names) {
    try {
      const Kernel& kernel = module->kernel(name);
      if (!kernel.fallback.empty())
        fmt::print(stderr, "heddle: warning: showing PTX, because in SASS {}\n", kernel.fallback);
      fmt::print("\n{}{}\n", kernel.name, kernel.name == kernel.symbol ? "" : "  (" + kernel.symbol + ")");
      print_arguments(kernel);
      print_resources(kernel, config);
      print_code(kernel);
    } catch (const InputError& error) {
      fmt::print(stderr, "heddle: {}\n", error.what());
      status = kBadInput;
    }
  }
  return status;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "KERNEL_FILE --gpu NAME|FILE [options]",
          "Show a file's kernels: arguments, registers, occupancy and instructions",
          1,
          1,
          {gpu_option(),
           set_option(),
           {"kernel", "NAME", "Only this kernel"},
           define_option(),
           {"include,I", "DIR", "Look for headers here too; repeatable", true},
           isa_option(),
           compiler_option()},
          run};
}

}  // namespace heddle
