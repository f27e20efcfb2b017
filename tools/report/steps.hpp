// What the report's stepper shows of one warp.
#pragma once

#include <nlohmann/json.hpp>

#include "isa/toolchain/variables.hpp"
#include "sim/stats/profile.hpp"

namespace heddle {

// Has `steps`, and the rows of `values` that they refer to by number.
nlohmann::json steps_json(const CoreProfile& core, const Kernel& kernel, const Variables& variables);

}  // namespace heddle
