// The commonest load of all, done directly.
#pragma once

#include "isa/execute/warp.hpp"

namespace heddle {

// False, with nothing done, unless it is a load of whole words from the block's shared memory that cannot fault.
bool load_shared_words(const Warp& warp, const Instruction& instruction);

}  // namespace heddle
