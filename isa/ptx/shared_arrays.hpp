// Works out which shared array each access means to use, so that --check can tell when it is outside that array.
#pragma once

#include "isa/ptx/step.hpp"

namespace heddle::ptx {

void mark_shared_arrays(Routine& routine);

}  // namespace heddle::ptx
