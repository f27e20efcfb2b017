#include "isa/support/process.hpp"

#include <llvm/Support/Program.h>

#include "isa/support/files.hpp"

namespace heddle {

Finished run_program(const std::vector<std::string>& words) {
  const TemporaryDirectory folder;
  const std::string log = folder.path() / "log";
  const std::vector<llvm::StringRef> views(words.begin(), words.end());
  const std::array<std::optional<llvm::StringRef>, 3> streams = {"", log, log};
  std::string failure;
  const int status = llvm::sys::ExecuteAndWait(views[0], views, std::nullopt, streams, 0, 0, &failure);
  return {status, status < 0 ? failure : read_file(log)};
}

}  // namespace heddle
