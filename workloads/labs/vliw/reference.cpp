// What the exercise should compute.
#include <heddle/host.hpp>

void compute_reference(heddle::host::Data& data) {
  for (float& value : data.buffer<float>("values")) {
    double sum = 0;
    for (int k = 0; k < 256; ++k) sum += (double{value} + k) * (double{value} + k);
    value = static_cast<float>(sum);
  }
}
