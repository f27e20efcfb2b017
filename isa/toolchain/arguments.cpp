#include "isa/toolchain/arguments.hpp"

#include <llvm/Support/Program.h>

#include "isa/program/features.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "isa/toolchain/miscompiles.hpp"

namespace heddle {
namespace {

Words link_bitcode(const fs::path& library) {
  if (!fs::exists(library))
    throw InputError("compiling a kernel needs {}; `heddle doctor` says how to get it", library.string());
  return {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", library};
}

// ptxas reads neither LLVM's full line tables nor its way of naming a file's folder.
Words line_arguments(const Target& target) {
  return target.is_nvidia() ? Words{"-gline-directives-only", "-fno-dwarf-directory-asm"} : Words{"-gline-tables-only"};
}

u32 wave_size(const Target& target, const CompileOptions& options) {
  if (target.is_nvidia()) return 32;
  const bool is_asked = options.warp_size == 64 || std::ranges::count(options.flags, "-mwavefrontsize64") != 0;
  return !target.is_rdna() || is_asked ? 64 : 32;
}

// Clang takes the end of a function that lacks its `return` to be unreachable, and drops what leads there. Where a user
// lowers the error to a warning, the function must still end.
Words warning_arguments() {
  return {"-Werror=return-type", "-fno-strict-return", "-Wno-cuda-compat", "-Wno-linker-warnings",
          "-Wno-unused-command-line-argument"};
}

// Each library may use those after it.
Words amd_arguments(Words libraries, const Target& target, const CompileOptions& options, u32 object_version) {
  // Debian's libraries are older than the newest chips, which they serve as the one before.
  const std::map<Family, std::string> stand_ins = {
      {Family::Cdna3, "gfx940"}, {Family::Cdna4, "gfx940"}, {Family::Rdna3, "gfx1030"}, {Family::Rdna4, "gfx1030"}};
  const std::string chip = stand_ins.contains(target.family) ? stand_ins.at(target.family) : target.name;
  const bool wide = wave_size(target, options) == 64;
  append(libraries, {"ockl", "ocml", "oclc_isa_version_" + chip.substr(3), "oclc_daz_opt_off",
                     options.fast_math ? "oclc_unsafe_math_on" : "oclc_unsafe_math_off", "oclc_finite_only_off",
                     "oclc_correctly_rounded_sqrt_on", wide ? "oclc_wavefrontsize64_on" : "oclc_wavefrontsize64_off",
                     fmt::format("oclc_abi_version_{}00", object_version)});
  Words arguments = {fmt::format("-mcode-object-version={}", object_version)};
  if (wide) arguments.emplace_back("-mwavefrontsize64");
  append(arguments, arguments_against_miscompiles());
  for (const std::string& library : libraries)
    append(arguments, link_bitcode(installed_path(HEDDLE_DEVICE_LIBS) / (library + ".bc")));
  return arguments;
}

// With version 5, clang reads GCN 3's windows of generic addresses through a null pointer.
u32 hip_object_version(const Target& target) { return target.has(Feature::CodeObject5) ? 5 : 4; }

std::string ptx_feature(const Target& target) { return target.has(Feature::Fp8) ? "+ptx85" : "+ptx78"; }

Words nvptx_arguments(const Target& target, const std::string& system = "nvcl") {
  Words arguments = {"-target",          "nvptx64-nvidia-" + system, "-march=" + compiled_target(target),
                     "-Xclang",          "-target-feature",          "-Xclang",
                     ptx_feature(target)};
  append(arguments, arguments_against_miscompiles());
  return arguments;
}

// Much AMD code tests these, and an `#if` would silently take their absence for zero. Clang 22 does not define them.
Words wave_size_macros(const Target& target, const CompileOptions& options) {
  return {fmt::format("-D__AMDGCN_WAVEFRONT_SIZE__={}", wave_size(target, options)),
          fmt::format("-D__AMDGCN_WAVEFRONT_SIZE={}", wave_size(target, options))};
}

Words language_arguments(const Target& target, const CompileOptions& options) {
  if (target.is_vliw())
    throw InputError("no compiler makes TeraScale code ({}) from CUDA or HIP; write the kernel in OpenCL C",
                     target.name);
  const fs::path prelude = fs::canonical(data_directory() / "prelude");
  Words arguments = {find_clang(), "-std=c++17", "-O3", "-nogpuinc", "-nogpulib"};
  append(arguments, warning_arguments());
  if (!target.is_nvidia()) append(arguments, wave_size_macros(target, options));
  arguments.push_back(fmt::format("-DHEDDLE_WAVE_SIZE={}", wave_size(target, options)));
  append(arguments, {"-I", prelude / "clang", "-I", prelude / "hip", "-include", "cuda_runtime.h"});
  // Naming a folder with no toolkit in it keeps clang from adopting one that is installed.
  append(arguments, target.is_nvidia()
                        ? Words{"-x", "cuda", "--cuda-path=" + prelude.string(),
                                "--cuda-gpu-arch=" + compiled_target(target), "--cuda-feature=" + ptx_feature(target)}
                        : Words{"-x", "hip", "--offload-arch=" + target.name});
  return arguments;
}

}  // namespace

void append(Words& arguments, const Words& more) { arguments.insert(arguments.end(), more.begin(), more.end()); }

fs::path installed_path(const fs::path& path) { return library_directory().parent_path() / path; }

std::optional<std::string> find_tool(const fs::path& name) {
  if (name.has_parent_path()) return installed_path(name);
  const auto path = llvm::sys::findProgramByName(name.string());
  return path ? std::optional(*path) : std::nullopt;
}

std::string find_clang() {
  const std::optional<std::string> path = find_tool(HEDDLE_CLANG);
  if (!path)
    throw InputError("compiling a kernel needs {}, which is not on the PATH; `heddle doctor` says how to get it",
                     HEDDLE_CLANG);
  return *path;
}

// Hopper's own instructions need the "a", and a newer PTX.
std::string compiled_target(const Target& target) {
  constexpr u32 kStandIn = 75;
  return fmt::format("sm_{}{}", target.has(Feature::ControlBits) ? target.version : kStandIn,
                     target.has(Feature::HopperInstructions) ? "a" : "");
}

Words device_arguments(const Target& target, const CompileOptions& options) {
  Words arguments = language_arguments(target, options);
  append(arguments, line_arguments(target));
  // Left to itself, the back end would also fuse the maths library's carefully split products.
  append(arguments, {"--cuda-device-only", options.fast_math ? "-ffast-math" : "-ffp-contract=fast-honor-pragmas"});
  if (target.is_nvidia()) {
    append(arguments, {"-U__CUDA_ARCH__", fmt::format("-D__CUDA_ARCH__={}0", target.version)});
    // libclc's build for NVIDIA's OpenCL leaves log, sqrt and others to CUDA's library. Its plain build is whole.
    append(arguments, link_bitcode(installed_path(HEDDLE_LIBCLC).replace_filename("nvptx64--.bc")));
    append(arguments, arguments_against_miscompiles());
    arguments.emplace_back("-S");
    return arguments;
  }
  append(arguments, {"--no-gpu-bundle-output", "-munsafe-fp-atomics", target.is_read_as_text() ? "-S" : "-c"});
  // Clang would name a symbol after the temporary file, so that no two compiles gave the same code object.
  arguments.emplace_back("-fuse-cuid=none");
  // Before Vega, clang would flush subnormals for the sake of speed, which CUDA and HIP do only when asked.
  if (!options.fast_math) arguments.emplace_back("-fno-gpu-flush-denormals-to-zero");
  append(arguments, amd_arguments({}, target, options, hip_object_version(target)));
  return arguments;
}

Words device_linking(const Target& target, const CompileOptions& options) {
  Words arguments = {find_clang(), "-O3", "-nogpulib", "-w", "-ffp-contract=fast-honor-pragmas"};
  if (target.is_nvidia()) {
    for (const Words& more : {nvptx_arguments(target, "cuda"), line_arguments(target)}) append(arguments, more);
  } else {
    append(arguments, {"-target", "amdgcn-amd-amdhsa", "-mcpu=" + target.name, "-Wl,--no-undefined"});
    append(arguments, amd_arguments({}, target, options, hip_object_version(target)));
  }
  if (target.is_nvidia() || target.is_read_as_text()) arguments.emplace_back("-S");
  append(arguments, {"-x", "ir"});
  return arguments;
}

Words host_arguments(const Target& target, const CompileOptions& options) {
  Words arguments = language_arguments(target, options);
  // Told of no toolkit, clang would launch kernels as CUDA 9 did.
  append(arguments, {"--cuda-host-only", "-c", "-Xclang", "-target-sdk-version=12.0"});
  return arguments;
}

// LLVM crashes on RV770, which gets Evergreen's code, and on many vectors of its own making.
Words evergreen_arguments() {
  Words arguments = {
      "-target",       "r600--", "-mcpu=cypress", "-mllvm", "-disable-promote-alloca-to-vector", "-fno-slp-vectorize",
      "-fno-vectorize"};
  append(arguments, arguments_against_miscompiles());
  return arguments;
}

Words assembler_arguments(const Target& target) {
  return {find_clang(), "-target", "amdgcn-amd-amdhsa", "-mcpu=" + target.name, "-x", "assembler"};
}

Words libclc_arguments() {
  // The library for NVIDIA leaves some of its maths to NVIDIA's libdevice, so the generic one comes first.
  Words arguments = link_bitcode(installed_path(HEDDLE_LIBCLC).replace_filename("nvptx64--.bc"));
  append(arguments, link_bitcode(installed_path(HEDDLE_LIBCLC)));
  arguments.emplace_back("-S");
  return arguments;
}

Words opencl_arguments(const Target& target, const CompileOptions& options) {
  Words arguments = {find_clang(), "-x", "cl", "-cl-std=CL1.2", "-O3", "-nogpulib"};
  append(arguments, warning_arguments());
  append(arguments, {"-include", fs::canonical(data_directory() / "prelude" / "opencl.h")});
  append(arguments, line_arguments(target));
  if (options.fast_math) arguments.emplace_back("-cl-fast-relaxed-math");
  if (target.is_nvidia()) {
    append(arguments, nvptx_arguments(target));
    // Without the extension, OpenCL takes 0.5 to be a float.
    if (!target.has_fp64()) append(arguments, {"-Xclang", "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64"});
  } else if (target.is_vliw()) {
    append(arguments, evergreen_arguments());
    if (!target.has_atomics()) append(arguments, {"-Xclang", "-cl-ext=-all,+cl_khr_byte_addressable_store"});
  } else {
    append(arguments, {"-target", "amdgcn-amd-amdhsa", "-mcpu=" + target.name, "-mcode-object-version=4"});
    if (options.warp_size == 64) arguments.emplace_back("-mwavefrontsize64");
    append(arguments, wave_size_macros(target, options));
  }
  return arguments;
}

// AMD's library has a printf that prints nothing, so it is linked after clang has replaced the calls. It reads the
// launch's shape where version 4 of the code object has it.
Words opencl_linking(const Target& target, const CompileOptions& options) {
  Words arguments = {find_clang(), "-O3", "-nogpulib", "-w"};
  if (target.is_nvidia()) {
    for (const Words& more : {nvptx_arguments(target), line_arguments(target), libclc_arguments()})
      append(arguments, more);
    return arguments;
  }
  if (target.is_vliw()) {
    const fs::path library = installed_path(HEDDLE_LIBCLC).replace_filename("cypress-r600--.bc");
    for (const Words& more : {evergreen_arguments(), link_bitcode(library), {"-S", "-emit-llvm"}})
      append(arguments, more);
    return arguments;
  }
  append(arguments, {"-target", "amdgcn-amd-amdhsa", "-mcpu=" + target.name});
  append(arguments, amd_arguments({"opencl"}, target, options, 4));
  if (target.is_read_as_text()) arguments.emplace_back("-S");
  return arguments;
}

std::string wrapper_around(const fs::path& source, const CompileOptions& options,
                           const std::vector<fs::path>& included_first) {
  // The header is what gives lane masks HIP's meaning.
  std::string text = lower_case(source.extension().string()) == ".hip" ? "#include <hip/hip_runtime.h>\n" : "";
  for (const auto& [name, value] : options.defines) text += fmt::format("#define {} {}\n", name, value);
  // A header's name has no escapes.
  const auto include = [&](const std::string& file) {
    text += file.find('"') != std::string::npos ? fmt::format("#include <{}>\n", file)
                                                : fmt::format("#include \"{}\"\n", file);
  };
  if (options.drops_printf) include(fs::canonical(data_directory() / "prelude" / "no_printf.h"));
  for (const fs::path& header : included_first) include(fs::exists(header) ? fs::absolute(header) : header);
  include(source);
  if (!options.instantiations.empty())
    text +=
        fmt::format("void* heddle_instantiations[] = {{(void*)&{}}};\n", join(options.instantiations, ", (void*)&"));
  return text;
}

}  // namespace heddle
