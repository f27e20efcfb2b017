#include "isa/toolchain/compiler.hpp"

#include "isa/amdgcn/kept_text.hpp"
#include "isa/program/features.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "isa/toolchain/arguments.hpp"
#include "isa/toolchain/clang_versions.hpp"
#include "isa/toolchain/containers.hpp"
#include "isa/toolchain/miscompiles.hpp"
#include "isa/toolchain/nvidia_tools.hpp"
#include "isa/toolchain/old_radeons.hpp"
#include "isa/toolchain/signatures.hpp"

namespace heddle {
namespace {

// The path of nvcc, if that is what should compile.
std::optional<std::string> chosen_nvcc(const Target& target, const std::string& choice) {
  const std::optional<std::string> nvcc = choice.starts_with("clang") ? std::nullopt : nvidia_tool("nvcc", target);
  if (nvcc || choice != "nvcc") return nvcc;
  if (!target.has_sass()) throw InputError("the compiler is set to nvcc, which cannot compile for {}", target.name);
  throw InputError("the compiler is set to nvcc, which is not on the PATH{}",
                   target.has(Feature::CurrentToolkit) ? "" : " in a version before 13, as " + target.name + " needs");
}

void add_clang_extras(Job& job, const Target& target, const CompileOptions& options) {
  if (job.uses_shell || target.is_vliw() || (options.compiler != "auto" && options.compiler != "clang")) return;
  if (options.bounds_shared_arrays && !target.is_nvidia())
    job.arguments.push_back("-fpass-plugin=" + clang_plugin().string());
  if (options.describes_variables) append(job.arguments, {"-g", "--cuda-noopt-device-debug"});
}

Job source_job(const fs::path& source, const Target& target, const CompileOptions& options) {
  check_compiler_choice(options.compiler);
  Job job{.source = source, .wrapper = wrapper_around(source, options), .has_preprocessor = true};
  if (lower_case(source.extension().string()) == ".cl") {
    job.arguments = opencl_arguments(target, options);
    append(job.arguments, target.is_nvidia() ? libclc_arguments() : Words{"-c", "-emit-llvm"});
    if (!target.is_nvidia()) job.linking = opencl_linking(target, options);
  } else if (const std::optional<std::string> nvcc = chosen_nvcc(target, options.compiler)) {
    job.arguments = {*nvcc,  "-x",       "cu", "--expt-relaxed-constexpr", "-arch=" + compiled_target(target),
                     "-ptx", "-lineinfo"};
    // Its two messages about a function that returns no value.
    job.arguments.emplace_back("--diag-error=117,940");
    if (options.fast_math) job.arguments.emplace_back("--use_fast_math");
    job.include_dirs = {fs::canonical(data_directory() / "prelude" / "hip")};
    job.uses_shell = true;
  } else {
    job.arguments = device_arguments(target, options);
  }
  add_clang_extras(job, target, options);
  return job;
}

Job assembly_job(const fs::path& source, const Target& target, u32 warp_size) {
  Job job{source, assembler_arguments(target)};
  job.arguments.emplace_back("-g");
  if (target.is_read_as_text())
    job.wrapper = fmt::format("# 1 \"{}\"\n", source.string()) + amdgcn::keeping_text(read_file(source));
  if (target.is_rdna() && warp_size == 64) job.arguments.emplace_back("-mwavefrontsize64");
  return job;
}

}  // namespace

Binary build(const fs::path& file, const Target& target, const CompileOptions& options) {
  const std::string extension = lower_case(file.extension().string());
  const bool is_source = extension == ".cu" || extension == ".hip" || extension == ".cl";
  const bool is_assembly = extension == ".s" || extension == ".amdgcn";
  const bool needs_tool = is_source || (is_assembly && !target.is_vliw());
  std::string content = needs_tool ? "" : read_file(file);
  const std::string sources = digest(content);
  if (std::optional<Binary> unpacked = unpack_for(target, content, file)) {
    unpacked->sources = sources;
    unpacked->inputs = {file};
    return std::move(*unpacked);
  }
  if (extension == ".cubin") throw InputError("{} is not a cubin", file.string());
  if (!is_source && !is_assembly && extension != ".ptx" && extension != ".hsaco" && extension != ".co" &&
      extension != ".o") {
    throw InputError(
        "{}: a kernel file must end in .cu, .hip, .cl, .ptx, .cubin, .hsaco, .co, .o or .s, or hold a fat binary",
        file.string());
  }
  if (!is_source && (extension == ".ptx") != target.is_nvidia()) {
    throw InputError("{} is {} code, which cannot run on {}", file.string(), extension == ".ptx" ? "NVIDIA" : "AMD",
                     target.name);
  }
  if (!needs_tool) return {file, std::move(content), "", "", sources, {file}};

  Job job = is_source ? source_job(fs::absolute(file), target, options)
                      : assembly_job(fs::absolute(file), target, options.warp_size);
  for (const fs::path& folder : options.include_dirs) job.include_dirs.push_back(fs::absolute(folder));
  append(job.arguments, options.flags);
  const std::optional<std::string> warning = is_source ? use_chosen_clang(job, target, options) : std::nullopt;
  Binary binary = is_source ? run_to_the_end(job, target) : run_cached(job);
  if (warning) binary.warnings.push_back(*warning);
  binary.file_name = target.is_nvidia() ? "the PTX of " + file.string() : file.string();
  // The options show only in the code.
  binary.sources = digest(binary.sources + code_digest(binary.content));
  if (extension == ".cl" && !options.kernels.empty()) {
    add_opencl_types(binary, job.source, target, options);
  } else if (is_source) {
    add_extern_c_types(binary, job, options.kernels);
  }
  return binary;
}

Binary build_for_host(const fs::path& source) {
  return run_cached({.source = fs::absolute(source),
                     .arguments = {find_clang(), "-std=c++20", "-O2", "-ffp-contract=off", "-shared", "-fPIC"},
                     .include_dirs = {fs::canonical(data_directory() / ".." / ".." / "include")},
                     .has_preprocessor = true});
}

}  // namespace heddle
