// A kernel's descriptor says what the hardware sets up before a wave starts.
#pragma once

#include "isa/amdgcn/decode.hpp"
#include "isa/execute/device_memory.hpp"

namespace heddle::amdgcn {

struct Entry {
  Mode mode;
  u32 skipped_bytes;  // At the start of the kernel's code.
};

// Fills in the kernel's wave size, its resources and its prologue.
Entry apply_descriptor(const DeviceMemory& memory, Address address, const Target& target, Kernel& kernel);

}  // namespace heddle::amdgcn
