// NVIDIA's machine code for sm_80 to sm_90.
#pragma once

#include <memory>

#include "isa/execute/device_memory.hpp"
#include "isa/program/module.hpp"
#include "isa/program/target.hpp"

namespace heddle::sass {

// `listing` is what `nvdisasm -c -hex -g` prints for the cubin.
std::unique_ptr<Module> load(const std::string& cubin, std::string listing, const std::string& file_name,
                             const Target& target, DeviceMemory& memory);

}  // namespace heddle::sass
