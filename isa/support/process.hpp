// Running another program, with no shell between.
#pragma once

#include <string>
#include <vector>

namespace heddle {

struct Finished {
  int status;
  std::string output;  // Both streams; or why the program did not start or finish.
};

// The first word is the program's path.
Finished run_program(const std::vector<std::string>& words);

}  // namespace heddle
