// As the real assembler does, turns a branch around a few instructions into guards on them.
#pragma once

#include "isa/ptx/step.hpp"

namespace heddle::ptx {

void predicate_short_branches(Routine& routine);

}  // namespace heddle::ptx
