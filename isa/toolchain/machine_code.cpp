#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Program.h>

#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "isa/toolchain/cache.hpp"

namespace heddle {

Binary machine_code(const Binary& binary, const Target& target) {
  const auto ptxas = llvm::sys::findProgramByName("ptxas");
  if (!target.is_nvidia() || !ptxas) return binary;
  // Code that uses one chip's own instructions asks for it with an "a".
  const bool is_specific = binary.content.find(".target " + target.name + "a") != std::string::npos;
  return run_cached({.source = binary.file_name,
                     .arguments = {*ptxas, "-arch=" + target.name + (is_specific ? "a" : "")},
                     .wrapper = binary.content,
                     .reads_source = false});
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
