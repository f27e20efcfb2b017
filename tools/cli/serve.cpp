// The playground's server is a Python program, which runs this one for each simulation.
#include <unistd.h>

#include "isa/toolchain/arguments.hpp"
#include "tools/cli/command.hpp"

namespace heddle {
namespace {

ExitStatus run(const Arguments& arguments) {
  constexpr u32 kDefaultPort = 8642;
  const std::string port = std::to_string(arguments.number("port", kDefaultPort, 0, 65535));
  const fs::path libraries = installed_path(HEDDLE_JAVASCRIPT);
  if (!fs::exists(libraries / "codemirror") || !fs::exists(libraries / "marked"))
    throw InputError("the playground needs an editor: sudo apt install libjs-codemirror libjs-marked");
  // The Python package names the interpreter that it was installed for.
  const char* const chosen = std::getenv("HEDDLE_PYTHON");
  const char* const python = chosen != nullptr ? chosen : "python3";
  execlp(python, python, "-B", "-E", "-s", (data_directory() / "playground" / "server.py").c_str(), own_file().c_str(),
         libraries.c_str(), port.c_str(), nullptr);
  throw InputError("the playground needs {}: {}", python, std::generic_category().message(errno));
}

}  // namespace

Command serve_command() {
  return {"serve", "[options]", "Open a playground for kernels and labs in your browser",
          0,       0,           {{"port", "N", "On this computer's loopback; default 8642, and 0 takes any free one"}},
          run};
}

}  // namespace heddle
