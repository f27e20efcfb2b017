// What the exercise should compute.
#include <heddle/host.hpp>

void compute_reference(heddle::host::Data& data) {
  const auto values = data.buffer<int>("values");
  const auto sums = data.buffer<int>("sums");
  for (std::size_t at = 0; at < values.size(); ++at) sums[at / 256] += values[at];
}
