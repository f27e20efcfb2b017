#include "tools/launch/launch_step.hpp"

namespace heddle {
namespace {

Dim3 read_size(const Node& node, const Parameters& parameters, const Dim3& most) {
  const std::vector<Node> sizes = node.one_or_more();
  Dim3 size = {1, 1, 1};
  for (size_t axis = 0; axis < sizes.size() && axis < size.size(); ++axis) {
    Node entry = sizes[axis];
    entry.key = fmt::format("{}'s {}", node.key, "xyz"[axis]);
    size[axis] = parameters.whole_number(entry, 1, most[axis]);
  }
  if (sizes.empty() || sizes.size() > size.size()) node.fail(node.key + " takes 1 to 3 sizes");
  return size;
}

}  // namespace

Binary build_source(const LaunchFile& file, const GpuConfig& config, const Compile& compile) {
  const Node& source = file.root.at("source");
  const fs::path path = file.path_of(source);
  const CompileOptions options = file.compile_options();
  return source.blame([&] { return compile(path, config.target(), options); });
}

std::unique_ptr<Module> load_code(const LaunchFile& file, const Binary& binary, Device& device, bool is_simulated,
                                  bool prefers_ptx) {
  const Node* chosen = file.root.find("isa");
  std::string isa = chosen != nullptr ? chosen->scalar : "auto";
  if (prefers_ptx && isa == "auto") isa = kPtxIfAny;
  if (!is_simulated && binary.cubin.empty()) isa = "ptx";
  return load_module(binary, device.config().target(), device.memory(), isa);
}

Launch read_launch(const Node& step, const Kernel& kernel, const Parameters& parameters) {
  constexpr Dim3 kLargestGrid = {(1U << 31) - 1, 65535, 65535};
  constexpr Dim3 kLargestBlock = {65535, 65535, 65535};
  Launch launch;
  launch.kernel = &kernel;
  launch.grid = read_size(step.at("grid"), parameters, kLargestGrid);
  launch.block = read_size(step.at("block"), parameters, kLargestBlock);
  if (volume(kernel.cluster) != 0) launch.cluster = kernel.cluster;
  if (const Node* cluster = step.find("cluster")) launch.cluster = read_size(*cluster, parameters, kLargestBlock);
  if (const Node* shared = step.find("shared_bytes"))
    launch.dynamic_shared_bytes = parameters.whole_number(*shared, 0, 1 << 30);
  return launch;
}

}  // namespace heddle
