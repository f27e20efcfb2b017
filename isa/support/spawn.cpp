#include "isa/support/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "isa/support/error.hpp"

namespace heddle {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

pid_t Spawn::start() const {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [given, stream] :
       {std::pair{input, STDIN_FILENO}, {output, STDOUT_FILENO}, {errors, STDERR_FILENO}}) {
    if (given == kNothing) posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    if (given >= 0) posix_spawn_file_actions_adddup2(&actions, given, stream);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // Without the first flag, an old glibc would return before the child had joined its group.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_USEVFORK | (group ? POSIX_SPAWN_SETPGROUP : 0));
  posix_spawnattr_setpgroup(&attributes, group.value_or(0));
  pid_t child = 0;
  // The wheel's glibc cannot change the child's folder alone.
  const int here = folder.empty() ? -1 : open(".", O_PATH | O_CLOEXEC);
  int error = !folder.empty() && chdir(folder.c_str()) != 0 ? errno : 0;
  if (error == 0)
    error = posix_spawn(&child, program.c_str(), &actions, &attributes, pointers_to(words).data(),
                        pointers_to(environment).data());
  if (here >= 0 && (fchdir(here) != 0 || close(here) != 0)) error = errno;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw InputError("cannot start {}: {}", program.string(), std::generic_category().message(error));
  return child;
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw InputError("cannot start another process: {}", std::generic_category().message(errno));
  reading_ = ends[0];
  writing_ = ends[1];
}

Pipe::~Pipe() {
  close(reading_);
  close_writing_end();
}

void Pipe::close_writing_end() {
  if (writing_ >= 0) close(std::exchange(writing_, -1));
}

}  // namespace heddle
