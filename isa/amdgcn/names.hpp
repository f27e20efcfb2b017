// AMD renames instructions from one generation to the next. The decoders know them by their names in GCN 5.
#pragma once

#include "isa/program/target.hpp"

namespace heddle::amdgcn {

std::string common_name(std::string name, const Target& target);

}  // namespace heddle::amdgcn
