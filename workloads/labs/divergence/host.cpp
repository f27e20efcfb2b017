#include <heddle/host.hpp>

using namespace heddle::host;

void compute_reference(Data& data) {
  const int run = data.integer("run");
  int index = 0;
  for (unsigned& value : data.buffer<unsigned>("values")) {
    const bool is_stirred = index++ / run % 2 == 0;
    for (int step = 0; step < 256; ++step) value = is_stirred ? (value ^ value >> 3) + 1 : (value ^ value << 5) + 3;
  }
}
