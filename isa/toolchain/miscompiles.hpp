// Known faults of LLVM 22's back ends and of ptxas, each avoided by the least change to the code that it makes.
#pragma once

#include "isa/toolchain/arguments.hpp"
#include "isa/toolchain/job.hpp"

namespace heddle {

fs::path clang_plugin();

// For every compile that gives a GPU's code. They load the passes in clang_plugin/guards.cpp.
Words arguments_against_miscompiles();

// The job to run instead, if its code may be wrong.
std::optional<Job> safer_job(const Job& job, const Binary& code, const Target& target);

// PTX that means the same, and that ptxas assembles rightly.
std::string safer_ptx(const std::string& ptx);

}  // namespace heddle
