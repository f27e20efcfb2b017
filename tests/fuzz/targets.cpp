// libFuzzer's way into each parser; HEDDLE_FUZZ names one. Any failure but an InputError or a KernelFault is a finding.
// Kernels that load are also run, so that one which reaches outside its own memory is a finding too.
#include <unistd.h>

#include "isa/amdgcn/front_end.hpp"
#include "isa/ptx/front_end.hpp"
#include "isa/sass/front_end.hpp"
#include "isa/support/text.hpp"
#include "isa/toolchain/containers.hpp"
#include "isa/toolchain/job.hpp"
#include "isa/toolchain/program_request.hpp"
#include "isa/toolchain/source_record.hpp"
#include "isa/toolchain/variables.hpp"
#include "isa/vliw/front_end.hpp"
#include "sim/config/presets.hpp"
#include "tools/launch/npy.hpp"
#include "tools/launch/session.hpp"
#include "tools/report/names.hpp"
#include "tools/study/study.hpp"

namespace heddle {
namespace {

using Load = std::function<std::unique_ptr<Module>(const Target&, DeviceMemory&)>;

// If this threw, every input would seem to be refused.
// NOLINTNEXTLINE(bugprone-exception-escape)
const GpuConfig& small(const std::string& gpu) noexcept {
  static std::map<std::string, GpuConfig> configs;
  if (!configs.contains(gpu))
    configs[gpu] = load_config(gpu, {"chip.cores=2", "dram.size=4MiB", "dram.bus_bits=128", "l2.size=128KiB"});
  return configs.at(gpu);
}

// Every word of the arguments is a pointer to one buffer.
void run_kernels(const std::string& gpu, const Load& load) {
  System system(small(gpu), {.max_cycles = 10000}, {.warn = [](const std::string&) {}});
  const Address buffer = system.memory().allocate("buffer", 1 << 16);
  const std::unique_ptr<Module> module = load(system.config.target(), system.memory());
  for (const std::string& symbol : module->kernel_symbols()) {
    Launch launch;
    launch.kernel = &module->kernel(symbol);
    launch.grid = {1, 1, 1};
    launch.block = {64, 1, 1};
    launch.print = [](std::string_view) {};
    launch.arguments.resize(launch.kernel->argument_bytes);
    const size_t step = launch.kernel->pointer_bytes;
    for (size_t at = 0; at + step <= launch.arguments.size(); at += step)
      std::memcpy(&launch.arguments[at], &buffer, step);
    system.run({launch});
  }
}

// Beside the files that the seeds name.
fs::path as_file(const std::string& content) {
  const fs::path path = fmt::format("input{}.yaml", getpid());
  write_file(path, content);
  return path;
}

void run_amd(const std::string& gpu, const std::string& input) {
  run_kernels(gpu, [&](const Target& target, DeviceMemory& memory) { return amdgcn::load(input, "", target, memory); });
}

// A cubin, this line, and its listing.
void run_sass(const std::string& input) {
  constexpr std::string_view kBetween = "\n== listing ==\n";
  const size_t at = input.find(kBetween);
  run_kernels("a100", [&](const Target& target, DeviceMemory& memory) {
    const auto listing = [&](const std::vector<u32>&) {
      return at < input.size() ? input.substr(at + kBetween.size()) : "";
    };
    return sass::load(input.substr(0, at), listing, "", target, memory);
  });
}

void fuzz(const std::string& name, const std::string& input) {
  if (name == "ptx") {
    run_kernels("h100",
                [&](const Target& target, DeviceMemory& memory) { return ptx::load(input, "", target, memory); });
  } else if (name == "vliw") {
    run_kernels("hd5870",
                [&](const Target& target, DeviceMemory& memory) { return vliw::load(input, "", target, memory); });
  } else if (name == "sass") {
    run_sass(input);
  } else if (name == "code_object" || name == "kept_text") {
    run_amd(name == "kept_text" ? "r9-290x" : "mi100", input);
  } else if (name == "container") {
    unpack_for(target_named(input.starts_with("__CLANG") || input.starts_with("CCOB") ? "gfx908" : "sm_80"), input, "");
  } else if (name == "warnings") {
    warnings_in(input);
  } else if (name == "record") {
    sources_in(input);
  } else if (name == "variables") {
    const Binary described{.file_name = "", .content = input, .compiler = ""};
    variables_of("_Z5saxpyfPKfPfi", target_named("sm_80"), described, described);
  } else if (name == "flags") {
    read_compiler_flags(split(input, '\n'));
  } else if (name == "name") {
    short_name(input);
  } else if (name == "npy") {
    read_npy(as_file(input));
  } else if (name == "config") {
    load_config(as_file(input));
  } else if (name == "launch") {
    const Session session(as_file(input), small("a100"), {.overrides = {.isa = "ptx"}});
  } else if (name == "study") {
    read_study(as_file(input));
  } else {
    throw std::invalid_argument("HEDDLE_FUZZ names no target");
  }
}

}  // namespace
}  // namespace heddle

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const char* const name = std::getenv("HEDDLE_FUZZ");
  try {
    heddle::fuzz(name != nullptr ? name : "", {data, size});
  } catch (const heddle::InputError&) {
    return 0;
  } catch (const std::filesystem::filesystem_error&) {
    return 0;  // Such as a name that is too long, which the message gives.
  } catch (const heddle::KernelFault&) {
    return 0;
  }
  return 0;
}
