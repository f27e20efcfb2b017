// What the exercise should compute.
#include <heddle/host.hpp>

void compute_reference(heddle::host::Data& data) {
  const auto a = data.buffer<float>("a");
  const auto b = data.buffer<float>("b");
  const auto sum = data.buffer<float>("sum");
  for (std::size_t at = 0; at < sum.size(); ++at) sum[at] = a[at] + b[at];
}
