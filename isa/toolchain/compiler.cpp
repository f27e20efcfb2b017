#include "isa/toolchain/compiler.hpp"

#include <llvm/Support/Program.h>

#include "isa/amdgcn/front_end.hpp"
#include "isa/ptx/front_end.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "isa/toolchain/cache.hpp"

namespace heddle {
namespace {

using Arguments = std::vector<std::string>;

void append(Arguments& arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

std::string find_clang() {
  const auto path = llvm::sys::findProgramByName(HEDDLE_CLANG);
  if (!path)
    throw InputError("compiling a kernel needs {}, which is not on the PATH; tools/quickstart installs it",
                     HEDDLE_CLANG);
  return *path;
}

Arguments link_bitcode(const fs::path& library) {
  if (!fs::exists(library))
    throw InputError("compiling a kernel needs {}; tools/quickstart installs it", library.string());
  return {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", library};
}

// Each library may use those after it.
Arguments amd_libraries(Arguments libraries, const std::string& target, bool fast_math) {
  append(libraries, {"ocml", "oclc_isa_version_" + target.substr(3), "oclc_daz_opt_off",
                     fast_math ? "oclc_unsafe_math_on" : "oclc_unsafe_math_off", "oclc_finite_only_off",
                     "oclc_correctly_rounded_sqrt_on", "oclc_wavefrontsize64_on", "oclc_abi_version_400"});
  Arguments arguments;
  for (const std::string& library : libraries)
    append(arguments, link_bitcode(fs::path(HEDDLE_DEVICE_LIBS) / (library + ".bc")));
  return arguments;
}

Arguments clang_arguments(const std::string& target, bool fast_math) {
  const fs::path prelude = fs::canonical(data_directory() / "prelude");
  Arguments arguments = {find_clang(),
                         "-std=c++17",
                         "-O3",
                         "-gline-tables-only",
                         "--cuda-device-only",
                         "-nogpuinc",
                         "-nogpulib",
                         "-w",
                         "-I",
                         prelude / "clang",
                         "-I",
                         prelude / "hip",
                         "-include",
                         "cuda_runtime.h"};
  // Left to itself, the back end would also fuse the maths library's carefully split products.
  arguments.emplace_back(fast_math ? "-ffast-math" : "-ffp-contract=fast-honor-pragmas");
  if (is_nvidia_target(target)) {
    // Naming a folder with no toolkit in it keeps clang from adopting one that is installed.
    append(arguments, {"-x", "cuda", "--cuda-path=" + prelude.string(), "--cuda-gpu-arch=" + target,
                       "--cuda-feature=+ptx78", "-S"});
    append(arguments, link_bitcode(HEDDLE_LIBCLC));
    return arguments;
  }
  append(arguments, {"-x", "hip", "--offload-arch=" + target, "--no-gpu-bundle-output", "-munsafe-fp-atomics", "-c"});
  append(arguments, amd_libraries({}, target, fast_math));
  return arguments;
}

Arguments opencl_arguments(const std::string& target, bool fast_math) {
  Arguments arguments = {find_clang(), "-x", "cl", "-cl-std=CL1.2", "-O3", "-gline-tables-only", "-nogpulib", "-w"};
  if (fast_math) arguments.emplace_back("-cl-fast-relaxed-math");
  if (is_nvidia_target(target)) {
    append(arguments, {"-target", "nvptx64-nvidia-nvcl", "-march=" + target, "-Xclang", "-target-feature", "-Xclang",
                       "+ptx78", "-S"});
    append(arguments, link_bitcode(HEDDLE_LIBCLC));
  } else {
    // The libraries read the launch's shape where version 4 of the code object has it.
    append(arguments, {"-target", "amdgcn-amd-amdhsa", "-mcpu=" + target, "-mcode-object-version=4"});
    append(arguments, amd_libraries({"opencl", "ockl"}, target, fast_math));
  }
  return arguments;
}

// The path of nvcc, if that is what should compile.
std::optional<std::string> chosen_nvcc(const std::string& target, const std::string& choice) {
  if (choice != "auto" && choice != "clang" && choice != "nvcc")
    throw InputError("the compiler cannot be '{}'; the choices are auto, clang, nvcc", choice);
  if (choice != "clang" && is_nvidia_target(target)) {
    if (const auto nvcc = llvm::sys::findProgramByName("nvcc")) return *nvcc;
  }
  if (choice != "nvcc") return std::nullopt;
  throw InputError("the compiler is set to nvcc, which {}",
                   is_nvidia_target(target) ? "is not on the PATH" : "cannot compile for " + target);
}

// A file that defines the macros, includes the source, and takes the address of each template kernel so that the
// compiler emits it. A macro such as T would break the prelude if it came first, on the command line.
std::string wrapper_around(const fs::path& source, const CompileOptions& options) {
  std::string text;
  for (const auto& [name, value] : options.defines) text += fmt::format("#define {} {}\n", name, value);
  text += fmt::format("#include \"{}\"\n", source.string());
  if (!options.instantiations.empty())
    text +=
        fmt::format("void* heddle_instantiations[] = {{(void*)&{}}};\n", join(options.instantiations, ", (void*)&"));
  return text;
}

Job source_job(const fs::path& source, const std::string& target, const CompileOptions& options) {
  Job job{.source = source, .wrapper = wrapper_around(source, options), .lists_headers = true};
  if (lower_case(source.extension().string()) == ".cl") {
    job.arguments = opencl_arguments(target, options.fast_math);
  } else if (const std::optional<std::string> nvcc = chosen_nvcc(target, options.compiler)) {
    job.arguments = {*nvcc, "-x", "cu", "--expt-relaxed-constexpr", "-arch=" + target, "-ptx", "-lineinfo"};
    if (options.fast_math) job.arguments.emplace_back("--use_fast_math");
    job.include_dirs = {fs::canonical(data_directory() / "prelude" / "hip")};
    job.uses_shell = true;
  } else {
    job.arguments = clang_arguments(target, options.fast_math);
  }
  return job;
}

Job assembly_job(const fs::path& source, const std::string& target) {
  return {source, {find_clang(), "-target", "amdgcn-amd-amdhsa", "-mcpu=" + target, "-g", "-x", "assembler"}};
}

}  // namespace

std::vector<std::string> supported_targets() { return {"sm_75", "sm_80", "sm_86", "sm_90", "gfx908", "gfx90a"}; }

bool is_nvidia_target(const std::string& target) { return target.starts_with("sm_"); }

Binary build(const fs::path& file, const std::string& target, const CompileOptions& options) {
  const std::string extension = lower_case(file.extension().string());
  const bool is_source = extension == ".cu" || extension == ".hip" || extension == ".cl";
  const bool is_code_object = extension == ".hsaco" || extension == ".co";
  if (!is_source && !is_code_object && extension != ".ptx" && extension != ".s") {
    throw InputError("{}: a kernel file must end in .cu, .hip, .cl, .ptx, .hsaco, .co or .s", file.string());
  }
  if (!is_source && (extension == ".ptx") != is_nvidia_target(target)) {
    throw InputError("{} is {} code, which cannot run on {}", file.string(), extension == ".ptx" ? "NVIDIA" : "AMD",
                     target);
  }
  std::string content = read_file(file);
  if (extension == ".ptx" || is_code_object) return {file, std::move(content), ""};

  Job job = is_source ? source_job(fs::absolute(file), target, options) : assembly_job(fs::absolute(file), target);
  for (const fs::path& folder : options.include_dirs) job.include_dirs.push_back(fs::absolute(folder));
  append(job.arguments, options.flags);
  Binary binary = run_cached(job);
  binary.file_name = is_nvidia_target(target) ? "the PTX of " + file.string() : file.string();
  return binary;
}

std::unique_ptr<Module> load_module(const Binary& binary, const std::string& target, DeviceMemory& memory) {
  return is_nvidia_target(target) ? ptx::load(binary.content, binary.file_name, memory)
                                  : amdgcn::load(binary.content, binary.file_name, target, memory);
}

}  // namespace heddle
