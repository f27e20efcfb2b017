// What the exercise should compute.
#include <heddle/host.hpp>

void compute_reference(heddle::host::Data& data) {
  const int n = data.integer("n");
  const auto a = data.buffer<float>("a");
  const auto result = data.buffer<float>("result");
  for (int at = 0; at < n * n; ++at) {
    for (int k = 0; k < n; ++k) result[at] += a[at / n * n + k] * a[at % n * n + k];
  }
}
