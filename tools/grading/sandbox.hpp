// Runs Heddle where it has no network, sees no file but the system's programs and Heddle's own, and can keep nothing.
// That is bubblewrap's work. The limits on time, memory and processes are kept from outside.
#pragma once

#include "isa/support/files.hpp"
#include "isa/support/process.hpp"
#include "isa/support/types.hpp"

namespace heddle::grading {

class Sandbox {
 public:
  struct Limits {
    f64 seconds;
    u32 memory_mib;  // Of all its processes together.
  };

  // If it should confine and cannot, this throws. Otherwise only the limits apply.
  explicit Sandbox(bool confines);

  // A folder that it can write in, given one for the case that it is not confined.
  fs::path scratch(const fs::path& otherwise) const { return confinement_.empty() ? otherwise : "/tmp/grading"; }
  // Gives `heddle OPTION` the input, and returns its standard output, or with a status of -1 the limit that it passed.
  Finished run(const std::string& option, const std::string& input, const Limits& limits) const;

 private:
  std::vector<std::string> confinement_;  // The words that go before a command.
};

}  // namespace heddle::grading
