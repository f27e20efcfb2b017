// The host's side of printf on AMD. HIP's kernels call the host and wait; OpenCL's fill a buffer that it reads at the
// end. Both follow ROCm's device libraries.
#pragma once

#include <optional>

#include "isa/execute/warp.hpp"

namespace heddle::amdgcn {

// `formats` are the code object's, each "id:count:size:...:text". Either offset is that of a hidden argument.
void add_printing(Kernel& kernel, DeviceMemory& memory, std::optional<u32> hostcall_offset,
                  std::optional<u32> buffer_offset, const std::vector<std::string>& formats);

// The handler of the interrupt with which a wave calls the host.
void interrupt_host(Warp& warp, const Instruction& instruction);

}  // namespace heddle::amdgcn
