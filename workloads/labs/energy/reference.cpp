// What the exercise should compute.
#include <heddle/host.hpp>

void compute_reference(heddle::host::Data& data) {
  const int n = data.integer("n");
  const int depth = data.integer("depth");
  const auto a = data.buffer<float>("a");
  const auto b = data.buffer<float>("b");
  const auto c = data.buffer<float>("c");
  for (int y = 0; y < n; ++y) {
    for (int k = 0; k < depth; ++k) {
      for (int x = 0; x < n; ++x) c[y * n + x] += a[y * depth + k] * b[k * n + x];
    }
  }
}
