// From a launch file to its code, and from one of its steps to a launch.
#pragma once

#include "sim/device/device.hpp"
#include "tools/launch/launch_file.hpp"

namespace heddle {

Binary build_source(const LaunchFile& file, const GpuConfig& config, const Compile& compile = build);
// Code that is not to be simulated need not be assembled.
std::unique_ptr<Module> load_code(const LaunchFile& file, const Binary& binary, Device& device, bool is_simulated,
                                  bool prefers_ptx = false);
// All but its arguments.
Launch read_launch(const Node& step, const Kernel& kernel, const Parameters& parameters);

}  // namespace heddle
