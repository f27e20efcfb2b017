// The compilers' command lines. Each starts with the program, and names no input or output.
#pragma once

#include <optional>

#include "isa/toolchain/compiler.hpp"

namespace heddle {

using Words = std::vector<std::string>;

void append(Words& arguments, const Words& more);
// These take what the build was configured with. A bare name is looked for on the PATH, and a relative path is within
// Heddle's installation.
fs::path installed_path(const fs::path& path);
std::optional<std::string> find_tool(const fs::path& name);
std::string find_clang();

// No compiler still targets Tesla or Fermi. They get Turing's PTX, and the front end refuses what they lack.
std::string compiled_target(const Target& target);

// For the two sides of CUDA or HIP source.
Words device_arguments(const Target& target, const CompileOptions& options);
Words host_arguments(const Target& target, const CompileOptions& options);
// From the IR of several such files, which has its libraries, to what a front end or `run_to_the_end` reads.
Words device_linking(const Target& target, const CompileOptions& options);

Words opencl_arguments(const Target& target, const CompileOptions& options);
// From LLVM's IR to what a front end or `run_to_the_end` reads, with the libraries.
Words opencl_linking(const Target& target, const CompileOptions& options);
// To add to another command, so that it gives PTX.
Words libclc_arguments();
Words evergreen_arguments();
Words assembler_arguments(const Target& target);

// A file that defines the macros, includes the source, and takes the address of each template kernel so that the
// compiler emits it. A macro such as T would break the prelude if it came first, on the command line.
std::string wrapper_around(const fs::path& source, const CompileOptions& options,
                           const std::vector<fs::path>& included_first = {});

}  // namespace heddle
