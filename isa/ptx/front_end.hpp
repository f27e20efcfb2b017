// Loads NVIDIA's PTX.
#pragma once

#include <memory>

#include "isa/execute/device_memory.hpp"
#include "isa/program/module.hpp"
#include "isa/program/target.hpp"

namespace heddle::ptx {

// The module keeps using `memory`, which holds its variables and code.
std::unique_ptr<Module> load(const std::string& text, const std::string& file_name, const Target& target,
                             DeviceMemory& memory);

}  // namespace heddle::ptx
