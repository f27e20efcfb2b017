// From what a compiler leaves to machine code: NVIDIA's assembler and disassembler, AMD's linker, and the choice
// between SASS and PTX.
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/ObjectFile.h>

#include <condition_variable>
#include <thread>

#include "isa/amdgcn/front_end.hpp"
#include "isa/ptx/front_end.hpp"
#include "isa/sass/cubin.hpp"
#include "isa/sass/front_end.hpp"
#include "isa/support/error.hpp"
#include "isa/support/quoted.hpp"
#include "isa/support/text.hpp"
#include "isa/toolchain/arguments.hpp"
#include "isa/toolchain/cache.hpp"
#include "isa/toolchain/miscompiles.hpp"
#include "isa/toolchain/mixed_module.hpp"
#include "isa/toolchain/nvidia_tools.hpp"
#include "isa/toolchain/register_counts.hpp"
#include "isa/vliw/front_end.hpp"

namespace heddle {
namespace {

// ptxas ends a name at any quote, even an escaped one. It passes octal escapes on, and nvdisasm prints them.
std::string with_plain_file_names(std::string_view ptx) {
  std::string text;
  for (llvm::StringRef line : llvm::split(ptx, '\n')) {
    const bool names_file = line.ltrim().starts_with(".file");
    for (size_t quote = 0; names_file && (quote = line.find('"')) != llvm::StringRef::npos;) {
      const size_t end = quote + quoted_length(line.substr(quote));
      text += line.take_front(quote).str() + '"' + escaped_in_octal(unescaped(line.slice(quote + 1, end - 1))) + '"';
      line = line.substr(end);
    }
    text.append(line).push_back('\n');
  }
  return text;
}

// A chip also runs the machine code of an earlier one in its generation, which an older tool may have to read.
std::optional<std::string> disassembler_for(const Binary& binary, const Target& target) {
  const std::string own = fmt::format("sm_{}", sass::version_of_cubin(binary.cubin));
  return nvidia_tool("nvdisasm", std::ranges::count(supported_targets(), own) != 0 ? target_named(own) : target);
}

// ptxas cannot assemble a plug-in's instruction.
bool has_intrinsics(const Binary& binary) {
  return binary.cubin.empty() && binary.content.find("\n\theddle.") != std::string::npos;
}

bool has_tools(const Binary& binary, const Target& target) {
  return !has_intrinsics(binary) && disassembler_for(binary, target) &&
         (!binary.cubin.empty() || nvidia_tool("ptxas", target));
}

// These tools can take minutes over a very long kernel.
Binary run_and_say_if_slow(const Job& job, bool has_ptx) {
  const std::jthread watcher([&](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    const auto has_ended = [&] { return stop.stop_requested(); };
    if (std::condition_variable_any().wait_for(lock, stop, std::chrono::seconds(5), has_ended)) return;
    fmt::print(stderr, "heddle: waiting for NVIDIA's {} to finish with {}{}\n",
               fs::path(job.arguments[0]).filename().string(), job.source.string(),
               has_ptx ? "; --isa ptx does without it" : "");
  });
  return run_cached(job);
}

std::unique_ptr<Module> load_sass(const Binary& binary, const Target& target, DeviceMemory& memory) {
  if (!target.has_sass()) throw InputError("Heddle runs SASS for sm_70 to sm_90, and this GPU is {}", target.name);
  if (has_intrinsics(binary)) throw InputError("a plug-in's instruction runs only from PTX; use --isa ptx");
  if (!has_tools(binary, target))
    throw InputError(
        "running SASS needs NVIDIA's ptxas and nvdisasm, and for Volta's those of CUDA 12; `heddle doctor` says how to "
        "get them");
  const Binary cubin = machine_code(binary, target);
  const Job whole{.source = binary.file_name,
                  .arguments = {disassembler_for(binary, target).value_or(""), "-c", "-hex", "-gi"},
                  .wrapper = cubin.content,
                  .reads_source = false,
                  .prints_output = true};
  const auto disassemble = [whole, has_ptx = !binary.content.empty()](const std::vector<u32>& symbols) {
    Job job = whole;
    if (!symbols.empty()) job.arguments.insert(job.arguments.end(), {"-fun", fmt::to_string(fmt::join(symbols, ","))});
    return run_and_say_if_slow(job, has_ptx).content;
  };
  std::unique_ptr<Module> module = sass::load(cubin.content, disassemble, binary.file_name, target, memory);
  module->assembler = cubin.compiler;
  return module;
}

// As `hipcc -c` leaves one. The linker is asked to name what is undefined, which a shared object would let pass.
Binary linked_if_needed(const Binary& binary) {
  if (llvm::identify_magic(binary.content) != llvm::file_magic::elf_relocatable) return binary;
  return run_cached({.source = binary.file_name,
                     .arguments = {find_clang(), "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-Wl,--no-undefined"},
                     .wrapper = binary.content,
                     .reads_source = false,
                     .wrapper_name = "wrapper.o"});
}

}  // namespace

Binary machine_code(const Binary& binary, const Target& target) {
  if (!binary.cubin.empty()) return {binary.file_name, binary.cubin, ""};
  if (!target.is_nvidia()) return linked_if_needed(binary);
  const std::optional<std::string> ptxas = nvidia_tool("ptxas", target);
  if (!ptxas) return binary;
  // Code that uses one chip's own instructions asks for it with an "a".
  const bool is_specific = binary.content.find(".target " + target.name + "a") != std::string::npos;
  Job job{.source = binary.file_name,
          .arguments = {*ptxas, "-arch=" + target.name + (is_specific ? "a" : "")},
          .wrapper = safer_ptx(with_plain_file_names(binary.content)),
          .reads_source = false};
  // ptxas takes only ASCII, even in comments.
  std::ranges::replace_if(job.wrapper, [](char letter) { return (letter & 0x80) != 0; }, ' ');
  // Clang can put a label, which nothing uses, in the middle of a call.
  for (size_t at = 0; (at = job.wrapper.find(" \n$L__tmp", at)) != std::string::npos;)
    job.wrapper.erase(at, job.wrapper.find(':', at) + 1 - at);
  if (binary.content.find(".loc\t") != std::string::npos) job.arguments.emplace_back("-lineinfo");
  return run_and_say_if_slow(job, true);
}

std::string sass_tools(const Binary& binary, const Target& target) {
  return has_tools(binary, target) ? "nvdisasm " + machine_code(binary, target).compiler : "";
}

std::unique_ptr<Module> load_module(const Binary& binary, const Target& target, DeviceMemory& memory,
                                    const std::string& isa) {
  if (!target.is_nvidia()) {
    if (isa == "sass") throw InputError("SASS is NVIDIA's machine code, and this GPU is {}", target.name);
    if (target.is_vliw()) return vliw::load(binary.content, binary.file_name, target, memory);
    return amdgcn::load(linked_if_needed(binary).content, binary.file_name, target, memory);
  }
  const bool has_ptx = binary.cubin.empty() || !binary.content.empty();
  if (isa == "ptx" && !has_ptx) throw InputError("{} has only machine code, and no PTX", binary.file_name);
  if (isa == "sass" || !has_ptx) return load_sass(binary, target, memory);
  if (isa == "auto" && has_tools(binary, target))
    return load_mixed(binary, [&] { return load_sass(binary, target, memory); }, target, memory);
  return ptx::load(binary.content, binary.file_name, target, memory, {}, register_counter(binary, target));
}

std::string tools_of(const std::string& compiler, const std::string& assembler) {
  return compiler + (compiler.empty() || assembler.empty() ? "" : " and ") + assembler;
}

std::string installed_tools(const Target& target) {
  std::string text;
  if (const auto clang = find_tool(HEDDLE_CLANG)) text = fmt::format("{} {}\n", HEDDLE_CLANG, fs::file_size(*clang));
  for (const char* name : {"ptxas", "nvdisasm"}) {
    if (const std::optional<std::string> tool = nvidia_tool(name, target))
      text += fmt::format("{} {}\n", name, fs::file_size(*tool));
  }
  return text;
}

std::string code_digest(const std::string& content) {
  auto object = llvm::object::ObjectFile::createELFObjectFile({content, ""});
  if (!object) {
    llvm::consumeError(object.takeError());
    std::vector<std::string> lines = split(content, '\n');
    std::erase_if(lines, [](const std::string& line) { return line.starts_with(".file") || line.starts_with("//"); });
    return digest(join(lines, "\n"));
  }
  std::string code;
  for (const llvm::object::SectionRef& section : (*object)->sections()) {
    if (section.isText()) code += llvm::expectedToStdOptional(section.getContents()).value_or("");
  }
  return digest(code);
}

}  // namespace heddle
