// The one way in which Heddle starts another program. No shell comes between.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "isa/support/files.hpp"

namespace heddle {

struct Spawn {
  static constexpr int kInherit = -1;
  static constexpr int kNothing = -2;

  fs::path program;
  std::vector<std::string> words;        // From its own name on.
  std::vector<std::string> environment;  // Each is "NAME=VALUE".
  fs::path folder{};                     // Otherwise this process's. It must not be given while other threads run.
  int input = kInherit;                  // Each stream is a descriptor, or one of the two above.
  int output = kInherit;
  int errors = kInherit;
  std::optional<pid_t> group{};  // The process group to join, or 0 for a new one.

  // Throws an InputError if it cannot be started.
  pid_t start() const;
};

// Its ends are closed with it, and no program inherits them unless it is given one as a stream.
class Pipe {
 public:
  Pipe();
  ~Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  int reading_end() const { return reading_; }
  int writing_end() const { return writing_; }
  // So that a reader sees the end once the child has closed its own.
  void close_writing_end();

 private:
  int reading_ = -1;
  int writing_ = -1;
};

}  // namespace heddle
