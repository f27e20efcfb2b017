#include "isa/support/process.hpp"

#include <fcntl.h>
#include <linux/memfd.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Program.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>

#include "isa/support/error.hpp"
#include "isa/support/files.hpp"
#include "isa/support/watchdog.hpp"

namespace heddle {
namespace {

// A file in memory, so that nothing is left behind by a kill.
fs::path path_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

[[noreturn]] void be_child(pid_t parent, int answer, const std::function<std::string()>& task) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  int status = 0;
  std::string text;
  try {
    text = task();
  } catch (const std::exception& error) {
    status = 1;
    text = error.what();
  }
  text += '\n';
  _exit(write(answer, text.data(), text.size()) == std::ssize(text) ? status : 1);
}

Finished outcome_of(int status, int answer) {
  std::string text = read_file(path_of(answer));
  close(answer);
  if (WIFSIGNALED(status)) return {-1, fmt::format("it was stopped by a signal: {}", strsignal(WTERMSIG(status)))};
  if (text.empty()) return {-1, "it ended without an answer"};
  text.pop_back();
  return {WEXITSTATUS(status), text};
}

std::string read_to_end(int pipe) {
  std::string text;
  std::string piece(1 << 16, '\0');
  for (ssize_t bytes = 0; (bytes = TEMP_FAILURE_RETRY(read(pipe, piece.data(), piece.size()))) > 0;)
    text.append(piece, 0, bytes);
  return text;
}

Finished run_watched(const std::vector<std::string>& environment, const std::vector<std::string>& words,
                     const fs::path& log, unsigned most_mib, std::string* product) {
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words[0]);
  if (!program) return {-1, words[0] + " is not on the PATH"};
  const Watchdog watchdog;
  std::optional<Pipe> pipe;
  if (product != nullptr) pipe.emplace();
  const int messages = open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (messages < 0)
    return {-1, fmt::format("cannot write {}: {}", log.string(), std::generic_category().message(errno))};
  const auto close_log = llvm::scope_exit([&] { close(messages); });
  pid_t child = 0;
  try {
    child = Spawn{.program = *program,
                  .words = words,
                  .environment = environment,
                  .input = Spawn::kNothing,
                  .output = pipe ? pipe->writing_end() : messages,
                  .errors = messages,
                  .group = watchdog.group()}
                .start();
  } catch (const InputError& error) {
    return {-1, error.what()};
  }
  if (const rlimit most{rlim_t{most_mib} << 20, rlim_t{most_mib} << 20}; most_mib != 0)
    prlimit(child, RLIMIT_DATA, &most, nullptr);
  if (pipe) {
    pipe->close_writing_end();
    *product = read_to_end(pipe->reading_end());
  }

  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
    return {-1, fmt::format("cannot wait for {}: {}", *program, std::generic_category().message(errno))};
  if (!WIFSIGNALED(status)) return {WEXITSTATUS(status), read_file(log)};
  // As in a shell, to interrupt the program is to interrupt what waits for it.
  if (WTERMSIG(status) == SIGINT) std::raise(SIGINT);
  return {-1, strsignal(WTERMSIG(status))};
}

}  // namespace

Finished run_program(const std::vector<std::string>& words, unsigned most_mib, std::string* product) {
  const TemporaryDirectory folder;
  std::vector<std::string> environment = environment_without({"TMPDIR="});
  environment.push_back("TMPDIR=" + folder.path().string());
  return run_watched(environment, words, folder.path() / "log", most_mib, product);
}

Finished run_program_in(const std::vector<std::string>& environment, const std::vector<std::string>& words) {
  const TemporaryDirectory folder;
  return run_watched(environment, words, folder.path() / "log", 0, nullptr);
}

std::vector<std::string> environment_without(const std::vector<std::string>& prefixes) {
  std::vector<std::string> entries;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (std::ranges::none_of(prefixes, [&](const std::string& prefix) { return text.starts_with(prefix); }))
      entries.emplace_back(text);
  }
  return entries;
}

void run_apart(size_t count, size_t at_once, const std::function<std::string(size_t)>& task,
               const std::function<void(size_t, const Finished&)>& ended) {
  std::map<pid_t, std::pair<size_t, int>> running;
  for (size_t next = 0; next < count || !running.empty();) {
    if (next < count && running.size() < at_once) {
      std::fflush(nullptr);
      const pid_t parent = getpid();
      const int answer = static_cast<int>(syscall(SYS_memfd_create, "answer", MFD_CLOEXEC));
      const pid_t child = answer < 0 ? -1 : fork();
      if (child < 0) throw InputError("cannot start another process: {}", std::generic_category().message(errno));
      if (child == 0) be_child(parent, answer, [&] { return task(next); });
      running[child] = {next++, answer};
      continue;
    }
    int status = 0;
    const pid_t child = wait(&status);
    if (child < 0) throw InputError("cannot wait for a process: {}", std::generic_category().message(errno));
    if (const auto entry = running.extract(child))
      ended(entry.mapped().first, outcome_of(status, entry.mapped().second));
  }
}

}  // namespace heddle
