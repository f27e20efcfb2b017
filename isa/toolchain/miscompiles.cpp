#include "isa/toolchain/miscompiles.hpp"

#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Endian.h>

#include "isa/program/features.hpp"
#include "isa/support/regex.hpp"

namespace heddle {
namespace {

// An SDWA instruction has 0xf9 for its first source, and a second word that selects a part of each source. A word of
// some other kind that looks like one only costs a second compile.
bool extends_second_byte(llvm::StringRef code) {
  constexpr u32 kSdwa = 0xf9;
  constexpr u32 kSignedSecondByte = 0b1001;
  for (size_t at = 0; at + 2 * sizeof(u32) <= code.size(); at += sizeof(u32)) {
    const u32 first = llvm::support::endian::read32le(code.data() + at);
    const u32 second = llvm::support::endian::read32le(code.data() + at + sizeof(u32));
    const bool is_sdwa = first >> 31 == 0 && (first & 0x1ff) == kSdwa;
    if (is_sdwa && ((second >> 16 & 0xf) == kSignedSecondByte || (second >> 24 & 0xf) == kSignedSecondByte))
      return true;
  }
  return false;
}

}  // namespace

fs::path clang_plugin() { return library_directory() / "libheddle_clang_plugin.so"; }

Words arguments_against_miscompiles() { return {"-Xclang", "-load", "-Xclang", clang_plugin()}; }

// Before RDNA, a 16-bit result has zeros above it. The SDWA pass folds a signed 16-bit shift by 8 into a 32-bit
// instruction that counts on them, and there the sign fills the whole word.
std::optional<Job> safer_job(const Job& job, const Binary& code, const Target& target) {
  if (!target.has(Feature::ZeroesHighHalf)) return std::nullopt;
  const auto object = llvm::expectedToStdOptional(llvm::object::ObjectFile::createELFObjectFile({code.content, ""}));
  if (!object) return std::nullopt;
  for (const llvm::object::SectionRef& section : (*object)->sections()) {
    if (!section.isText() || !extends_second_byte(llvm::expectedToStdOptional(section.getContents()).value_or("")))
      continue;
    Job safer = job;
    append(safer.linking.empty() ? safer.arguments : safer.linking, {"-mllvm", "-amdgpu-sdwa-peephole=0"});
    return safer;
  }
  return std::nullopt;
}

// When a function loads a signed byte argument into a 16-bit register, ptxas 13.0 extends its sign to 32 bits, and an
// unsigned shift then brings those bits in. It folds a conversion back into the load, so arithmetic extends the sign.
std::string safer_ptx(const std::string& ptx) {
  if (ptx.find("ld.param.s8") == std::string::npos) return ptx;
  static const Regex kLoad(R"((\n[ \t]*)ld\.param\.s8(\s+)(%rs\d+)(,\s*\[[\w$+]{1,2000}\];))");
  return kLoad.replace(ptx, "$1ld.param.u8$2$3$4 xor.b16 $3, $3, 128; sub.s16 $3, $3, 128;");
}

}  // namespace heddle
