// CUDA's 16-bit floats through each compiler, against the host's doubles rounded by a search of all values.
#include <random>

#include "tests/support/fixtures.hpp"

namespace heddle::test {
namespace {

// The values of a format that are not negative, in the order of their bits, and then infinity as the next power of two.
std::vector<f64> all_values(i32 mantissa_bits) {
  const i32 bias = (1 << (14 - mantissa_bits)) - 1;
  std::vector<f64> values;
  for (i32 bits = 0; bits <= (2 * bias + 1) << mantissa_bits; ++bits) {
    const i32 exponent = bits >> mantissa_bits;
    values.push_back(std::ldexp(bits % (1 << mantissa_bits) + (exponent > 0 ? 1 << mantissa_bits : 0),
                                std::max(exponent, 1) - bias - mantissa_bits));
  }
  return values;
}

u16 nearest(const std::vector<f64>& values, f64 exact) {
  size_t at = std::ranges::lower_bound(values.begin(), values.end() - 1, std::fabs(exact)) - values.begin();
  if (at > 0) {
    const f64 middle = (values[at - 1] + values[at]) / 2;
    if (std::fabs(exact) < middle || (std::fabs(exact) == middle && at % 2 == 1)) --at;
  }
  return at | (std::signbit(exact) ? 0x8000 : 0);
}

}  // namespace

TEST_CASE("Half and bfloat16 arithmetic rounds once, alone and in pairs") {
  constexpr size_t kCases = 2048;
  constexpr size_t kResults = 16;
  const Setup setup = GENERATE(from_range(all_targets()));
  const bool brain = GENERATE(false, true);
  const Run session =
      prepare(cuda(std::string(brain ? "#include <cuda_bf16.h>\nusing T = nv_bfloat16; using Pair = nv_bfloat162;"
                                     : "#include <cuda_fp16.h>\nusing T = half; using Pair = half2;") +
                   R"(
    __global__ void test(const T* in, T* out, T* total) {
      const int i = blockIdx.x * blockDim.x + threadIdx.x;
      const T a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
      const Pair x(a, b), y(b, c), sum = __hadd2(x, __hneg2(y)), fused = __hfma2(x, y, Pair(c, a)), less = __hlt2(x, y);
      const T results[] = {a + b, a * c, __hfma(a, b, c), __hmin(a, c), __hmax(__habs(a), b), a < b ? b : c, T(float(a) * 0.3f), T(i * 3),
                           hfloor(a), __hne(a, b) ? -a : c, sum.x, sum.y, fused.x, fused.y, less.x, less.y};
      for (int at = 0; at < 16; ++at) out[16 * i + at] = results[at];
      if (i < 100) atomicAdd(total + i % 2, T(0.5f));
    })"),
              "buffers: {in: {type: u16, count: 6144}, out: {type: u16, count: 32768}, total: {type: u16, count: 2}}\n"
              "launches: [{kernel: test, grid: 16, block: 128, args: [in, out, total]}]",
              setup);
  const std::vector<f64> values = all_values(brain ? 7 : 10);
  std::mt19937 random(1);
  std::vector<f64> in;
  for (u16& bits : view<u16>(session, "in")) {
    // Halves cover their whole range. Bfloats stay near 1, where a float holds their exact results.
    const u32 size = brain ? 0x3e80 + random() % 0x200 : 1 + random() % (values.size() - 2);
    bits = size | (random() % 2) << 15;
    in.push_back(size == bits ? values[size] : -values[size]);
  }
  session->run();

  std::set<size_t> wrong;
  for (size_t i = 0; i < kCases; ++i) {
    const f64 a = in[3 * i];
    const f64 b = in[3 * i + 1];
    const f64 c = in[3 * i + 2];
    const std::array<f64, kResults> want = {a + b,
                                            a * c,
                                            a * b + c,
                                            std::min(a, c),
                                            std::max(std::fabs(a), b),
                                            a < b ? b : c,
                                            static_cast<f32>(a) * 0.3F,
                                            3.0 * i,
                                            std::floor(a),
                                            a != b ? -a : c,
                                            a - b,
                                            b - c,
                                            a * b + c,
                                            b * c + a,
                                            a < b ? 1.0 : 0,
                                            b < c ? 1.0 : 0};
    for (size_t at = 0; at < kResults; ++at) {
      if (view<u16>(session, "out")[kResults * i + at] != nearest(values, want[at])) wrong.insert(at);
    }
  }
  INFO(setup << (brain ? "bf16" : "f16"));
  CAPTURE(wrong);
  CHECK(wrong.empty());
  CHECK(read<u16>(session, "total") == std::vector<u16>(2, nearest(values, 25)));
}

}  // namespace heddle::test
