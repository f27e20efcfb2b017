// From a kernel file to what a front end reads: PTX, a cubin, an AMD code object or Evergreen assembly.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "isa/execute/device_memory.hpp"
#include "isa/program/module.hpp"
#include "isa/program/target.hpp"
#include "isa/support/files.hpp"

namespace heddle {

struct CompileOptions {
  std::string compiler = "auto";  // Or clang, or nvcc.
  std::map<std::string, std::string> defines{};
  std::vector<fs::path> include_dirs{};
  std::vector<std::string> flags{};
  bool fast_math = false;
  u32 warp_size = 32;                         // Where the target has a choice.
  std::vector<std::string> instantiations{};  // Template kernels, such as "scale<float>", that the file may not use.
  std::vector<std::string> kernels{};         // Those that will be launched, as named in the source.
  // These three change only what is compiled from source, and the first two only with Heddle's own clang.
  bool bounds_shared_arrays = false;  // See shared_overrun.hpp.
  bool describes_variables = false;   // The output has DWARF.
  bool drops_printf = false;
};

struct Binary {
  std::string file_name;
  std::string content;
  std::string compiler;                 // With its version; empty if the file was loaded as it is.
  std::string cubin{};                  // If the file had one that suits. Then `content` may be empty.
  std::string sources{};                // A digest of all that it was made from, the same wherever the files are.
  std::vector<fs::path> inputs{};       // Every file that was read to make it.
  std::vector<std::string> warnings{};  // The compiler's, each with its file and line.
  // The parameters' types of kernels whose symbols do not give them, as C spells them.
  std::map<std::string, std::vector<std::string>> parameter_types{};
};

Binary build(const fs::path& file, const Target& target, const CompileOptions& options);
using Compile = std::function<Binary(const fs::path&, const Target&, const CompileOptions&)>;
// A shared library for this computer, from C++ that may include <heddle/policy.hpp>.
Binary build_for_host(const fs::path& source);
// An executable for this computer, which uses Heddle's runtime. Gives the compiler's warnings.
std::vector<std::string> write_program(const fs::path& output, const fs::path& source, const Target& target,
                                       CompileOptions options);

// OpenCL's three steps. An object is LLVM's IR as text, which describes the kernels' arguments.
Binary compile_opencl(const fs::path& source, const Target& target, const CompileOptions& options);
std::string link_opencl(const std::vector<std::string>& objects);
Binary finish_opencl(const std::string& object, const Target& target, const CompileOptions& options);

// Stands for the tools that a program's kernels could go through, and changes when they do.
std::string installed_tools(const Target& target);
// The versions of the tools that would turn the binary into SASS; empty if it could not be.
std::string sass_tools(const Binary& binary, const Target& target);
// What a real GPU is given: a cubin if there is one or ptxas is installed, and otherwise the binary itself.
Binary machine_code(const Binary& binary, const Target& target);
// Of the instructions alone, so that it does not depend on the folder in which they were compiled.
std::string code_digest(const std::string& content);
// `isa` is auto, ptx or sass. The first takes SASS for each kernel that it can, if the tools are installed. PTX says
// more of what the source meant, so for a check there is also kPtxIfAny.
inline constexpr const char* kPtxIfAny = "ptx if any";
std::unique_ptr<Module> load_module(const Binary& binary, const Target& target, DeviceMemory& memory,
                                    const std::string& isa = "ptx");
// "nvcc 13.0.88 and ptxas 13.0.88"; empty if the file was loaded as it is.
std::string tools_of(const std::string& compiler, const std::string& assembler);

}  // namespace heddle
