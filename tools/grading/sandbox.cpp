#include "tools/grading/sandbox.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Program.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <map>

#include "isa/support/error.hpp"
#include "isa/support/text.hpp"
#include "isa/support/watchdog.hpp"
#include "isa/toolchain/arguments.hpp"
#include "isa/toolchain/nvidia_tools.hpp"
#include "tools/launch/stopwatch.hpp"

namespace heddle::grading {
namespace {

// In a build tree, Heddle's data and headers are links into its source, of which nothing else may be seen.
Words visible_files() {
  Words words;
  const auto show = [&](const fs::path& path) {
    if (fs::exists(path)) append(words, {"--ro-bind", fs::canonical(path), path});
  };
  for (const char* path : {"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec",
                           "/usr/include", "/etc/ld.so.cache", "/etc/alternatives"})
    show(path);
  show(own_file());
  for (const fs::directory_entry& entry : fs::directory_iterator(library_directory())) {
    if (entry.path().filename().string().find("heddle") != std::string::npos) show(entry);
  }
  for (const char* name : {"configs", "prelude", "blas"}) show(data_directory() / name);
  for (const fs::directory_entry& header : fs::directory_iterator(installed_path("include/heddle"))) show(header);
  for (const auto& tool : {llvm::ErrorOr<std::string>(find_clang()), llvm::sys::findProgramByName("nvcc")}) {
    if (!tool) continue;
    const fs::path toolkit = fs::canonical(*tool).parent_path().parent_path();
    for (const char* part : {"bin", "lib", "include", "nvvm", "targets"}) show(toolkit / part);
  }
  show(installed_path("toolchain"));
  show(nvidia_tools_folder());
  return words;
}

std::string tool_folders() {
  std::string path = "/usr/bin:/bin:" + fs::canonical(find_clang()).parent_path().string();
  if (const auto nvcc = llvm::sys::findProgramByName("nvcc")) path += ":" + fs::canonical(*nvcc).parent_path().string();
  return path;
}

struct Usage {
  u32 processes = 0;
  u64 bytes = 0;
};

// Of a process and its descendants.
Usage usage_of(pid_t root) {
  constexpr size_t kParentField = 1;  // These count from the one after the name.
  constexpr size_t kResidentPagesField = 21;
  std::multimap<u64, std::pair<u64, u64>> children;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const std::optional<u64> process = parse_integer(entry.path().filename().string());
    std::string line;
    if (!process || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    const std::vector<std::string> fields = split(line.substr(line.rfind(')') + 1), ' ');
    if (fields.size() > kResidentPagesField)
      children.emplace(std::stoull(fields[kParentField]),
                       std::pair(*process, std::stoull(fields[kResidentPagesField])));
  }
  Usage usage;
  for (std::vector<u64> left = {static_cast<u64>(root)}; !left.empty(); ++usage.processes) {
    const u64 parent = left.back();
    left.pop_back();
    while (const auto child = children.extract(parent)) {
      left.push_back(child.mapped().first);
      usage.bytes += child.mapped().second * getpagesize();
    }
  }
  return usage;
}

// Reads until the other end closes, or says which limit was passed.
Finished watch(pid_t child, int socket, const Sandbox::Limits& limits) {
  constexpr u32 kMostProcesses = 64;
  constexpr size_t kMostOutput = 256 << 20;
  constexpr int kLookEveryMs = 100;
  const Stopwatch watch;
  std::string output;
  std::string piece(1 << 16, '\0');
  for (f64 next_look = 0; output.size() < kMostOutput;) {
    if (pollfd wanted{socket, POLLIN, 0}; poll(&wanted, 1, kLookEveryMs) > 0) {
      const ssize_t bytes = read(socket, piece.data(), piece.size());
      if (bytes <= 0) break;
      output.append(piece, 0, bytes);
    }
    if (watch.seconds() < next_look) continue;
    next_look = watch.seconds() + kLookEveryMs / 1000.0;
    if (watch.seconds() > limits.seconds)
      return {-1, fmt::format("it was still running after {:.0f} s", limits.seconds)};
    const Usage usage = usage_of(child);
    if (usage.processes > kMostProcesses) return {-1, fmt::format("it started more than {} processes", kMostProcesses)};
    if (usage.bytes >> 20 > limits.memory_mib)
      return {-1, fmt::format("it needs more than {} MiB of memory", limits.memory_mib)};
  }
  return {0, output};
}

}  // namespace

Sandbox::Sandbox(bool confines) {
  if (!confines) return;
  constexpr u64 kScratchBytes = 512 << 20;
  const std::optional<std::string> bubblewrap = find_tool(HEDDLE_BUBBLEWRAP);
  Finished trial{-1, "bwrap is not on the PATH; install bubblewrap"};
  if (bubblewrap) {
    confinement_ = {*bubblewrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"};
    append(confinement_,
           {"--proc", "/proc", "--dev", "/dev", "--size", std::to_string(kScratchBytes), "--tmpfs", "/tmp"});
    append(confinement_, visible_files());
    append(confinement_, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", "--clearenv"});
    append(confinement_, {"--setenv", "PATH", tool_folders(), "--setenv", "HOME", "/tmp"});
    append(confinement_, {"--setenv", "XDG_DATA_HOME", nvidia_tools_folder().parent_path().parent_path()});
    Words words = confinement_;
    append(words, {own_file(), "--version"});
    trial = run_program(words);
  }
  if (trial.status != 0) {
    throw InputError(
        "there is no sandbox to grade in: {}\nIf you trust every answer, as you do your own, add --no-sandbox",
        trim(trial.output));
  }
}

Finished Sandbox::run(const std::string& option, const std::string& input, const Limits& limits) const {
  // Unlike a pipe or a file, a socket cannot be opened again through /proc.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw InputError("cannot start another process: {}", std::generic_category().message(errno));
  const auto close_own_end = llvm::scope_exit([&] { close(ends[0]); });
  Words words = confinement_;
  append(words, {own_file(), option});
  const Watchdog watchdog;
  const pid_t child = Spawn{.program = words[0],
                            .words = words,
                            .environment = confinement_.empty() ? environment_without({}) : Words{},
                            .input = ends[1],
                            .output = ends[1],
                            .errors = Spawn::kNothing,
                            .group = watchdog.group()}
                          .start();
  close(ends[1]);
  send(ends[0], input.data(), input.size(), MSG_NOSIGNAL);
  shutdown(ends[0], SHUT_WR);
  const Finished finished = watch(child, ends[0], limits);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return finished;
}

}  // namespace heddle::grading
