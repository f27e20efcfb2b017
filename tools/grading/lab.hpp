// A lab's exercise, read whole, so that it can be sent to where its folder cannot be seen.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "isa/support/files.hpp"

namespace heddle::grading {

// Contents, by paths within a folder.
using Files = std::map<std::string, std::string>;

Files read_files(const fs::path& folder);
void write_files(const fs::path& folder, const Files& files);

struct Lab {
  std::string edited;  // The one file that is taken from a student. If it is C++, it is a plug-in.
  std::string launch;  // Or the source of a program, which passes by its exit status.
  bool is_program = false;
  bool needs_proof = false;  // The program must also make a file, which an answer that exits early leaves unmade.
  bool takes_seed = false;
  std::vector<std::string> gpus;
  std::vector<std::string> set;
  Files files;                  // Only those that the exercise names.
  std::set<std::string> given;  // Those that a student's code may include.

  bool is_plugin() const { return edited.ends_with(".cpp"); }
};

// From its name, or its folder.
Lab read_lab(const std::string& name);

}  // namespace heddle::grading
