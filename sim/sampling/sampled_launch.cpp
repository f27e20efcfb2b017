#include "sim/sampling/sampled_launch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "isa/support/error.hpp"
#include "sim/chip/chip.hpp"

namespace heddle {
namespace {

// In warp instructions. A launch smaller than the first is always timed in full.
constexpr f64 kLeastWork = 1e6;
constexpr f64 kSteadyWork = 5e6;
constexpr f64 kSurveyWork = 8e6;
constexpr f64 kLongWave = 4e6;

constexpr Cycles kSliceCycles = 1000;
constexpr Cycles kWarmingCycles = 5000;
constexpr Cycles kMeasuringCycles = 10000;
constexpr u64 kGroups = 8;

class Listed final : public BlockSource {
 public:
  explicit Listed(std::vector<u64> numbers) : numbers_(std::move(numbers)) {}
  u64 remaining() const override { return numbers_.size() - next_; }
  u64 take() override { return numbers_[next_++]; }

 private:
  std::vector<u64> numbers_;
  size_t next_ = 0;
};

// The standard error of their mean, relative to it.
f64 relative_error(const std::vector<f64>& values) {
  const auto count = static_cast<f64>(values.size());
  const f64 mean = std::reduce(values.begin(), values.end()) / count;
  f64 squares = 0;
  for (const f64 value : values) squares += (value - mean) * (value - mean);
  return count > 1 && mean > 0 ? std::sqrt(squares / count / (count - 1)) / mean : 0;
}

template <class Stretch>
Stretch sum_of(const std::vector<Stretch>& stretches, size_t part, size_t parts) {
  Stretch sum;
  for (size_t at = stretches.size() * part / parts; at < stretches.size() * (part + 1) / parts; ++at)
    sum += stretches[at];
  return sum;
}

}  // namespace

void SampledLaunch::Stretch::operator+=(const Stretch& other) {
  cycles += other.cycles;
  counters += other.counters;
}

SampledLaunch::SampledLaunch(Device& device, Launch launch, LaunchOptions options)
    : device_(device),
      launch_(std::move(launch)),
      options_(std::move(options)),
      wave_(u64{occupancy_of(launch_, device.config()).blocks_per_core} * device.config().chip.processors()),
      blocks_(std::make_shared<BlockSample>(volume(launch_.grid), wave_)) {}

SampledLaunch::Stretch SampledLaunch::advance(Cycles cycles) {
  if (result_) return {};
  const std::vector<LaunchResult> ended = device_.run(now_ + cycles);
  if (!ended.empty()) result_ = ended.front();
  const Counters counters = result_ ? result_->counters : device_.chip().counters();
  const Cycles now = std::max(now_, device_.now());
  return {static_cast<f64>(now - std::exchange(now_, now)), counters - std::exchange(counted_, counters)};
}

SampledLaunch::Stretch SampledLaunch::time(Cycles cycles) {
  const bool is_steady = is_thinned_ && blocks_->remaining() != 0;
  const Stretch stretch = advance(cycles);
  whole_ += stretch;
  timed_work_ += stretch.work();
  timed_.push_back(stretch);
  if (is_steady) steady_.push_back(stretch);
  return stretch;
}

// Each block goes on, untimed, for a multiple of what it has just done. That stands for as many times those cycles.
void SampledLaunch::skip_ahead() {
  constexpr f64 kMostFactor = 40;
  const std::vector<Core*>& cores = device_.chip().cores;
  const auto take_work = [&](f64 factor) {
    std::vector<f64> work;
    std::ranges::transform(cores, std::back_inserter(work), [&](Core* core) { return core->skip_ahead(factor); });
    return work;
  };
  time(kWarmingCycles);
  take_work(0);
  const bool is_steady = is_thinned_ && blocks_->remaining() != 0;
  const Stretch measured = time(kMeasuringCycles);
  if (result_ || measured.work() == 0) return;
  const f64 rate = measured.work() / measured.cycles;
  doubtful_cycles_ += last_skip_ * std::fabs(rate - last_rate_) / (rate + last_rate_);
  last_rate_ = rate;

  // No skip is longer than half of what blocks are known to last.
  const f64 life = whole_.cycles / std::max(1.0, static_cast<f64>(device_.finished_blocks()) / static_cast<f64>(wave_));
  const std::vector<f64> before = take_work(std::min(life / 2 / measured.cycles, kMostFactor));
  for (Cycles waited = 0;
       !result_ && waited < life &&
       2 * std::ranges::count_if(cores, &Core::is_skipping) > std::ranges::count_if(cores, &Core::has_blocks);
       waited += kSliceCycles / 4)
    advance(kSliceCycles / 4);
  const std::vector<f64> during = take_work(0);

  // Cores that ran out of blocks say only how much time passed at the least.
  f64 done = 0;
  f64 expected = 0;
  f64 longest = 0;
  for (size_t at = 0; at < cores.size(); ++at) {
    if (before[at] != 0) longest = std::max(longest, during[at] / before[at]);
    if (!cores[at]->has_blocks()) continue;
    done += during[at];
    expected += before[at];
  }
  Stretch skipped = measured.scaled(std::reduce(during.begin(), during.end()) / measured.work());
  last_skip_ = skipped.cycles = measured.cycles * (expected != 0 ? done / expected : longest);
  whole_ += skipped;
  if (is_steady) steady_.push_back(skipped);
}

// Until the last cache has been filled it writes nothing back, and until data has been read once it cannot hit.
bool SampledLaunch::caches_are_warm() const {
  constexpr f64 kLightTraffic = 0.1;
  const GpuConfig& config = device_.config();
  const auto missed = [&](const Stretch& stretch) {
    return static_cast<f64>((stretch.counters.l2_sectors - stretch.counters.l2_hits) * config.l2.sector_bytes);
  };
  const Stretch recent = sum_of(timed_, 1, 2);
  return missed(sum_of(timed_, 0, 1)) >= 1.25 * static_cast<f64>(config.l2.size + config.l3.size) ||
         missed(recent) < kLightTraffic * recent.cycles * config.dram_bytes_per_cycle();
}

// Blocks that differ may never give a steady rate, and then the sample has to show what they do.
bool SampledLaunch::rate_is_steady() const {
  const Stretch earlier = sum_of(timed_, 2, 4);
  const Stretch later = sum_of(timed_, 3, 4);
  return timed_work_ > kSteadyWork ||
         std::fabs(earlier.work() * later.cycles / (later.work() * earlier.cycles) - 1) < 0.02;
}

f64 SampledLaunch::work_per_wave() const {
  return whole_.work() / std::max(1.0, static_cast<f64>(device_.finished_blocks()) / static_cast<f64>(wave_));
}

// Counts the instructions of blocks from all over the gaps, and of more if they differ.
SampledLaunch::Estimate SampledLaunch::omitted_work() {
  constexpr f64 kCloseEnough = 0.01;
  const u64 omitted = blocks_->omitted();
  const f64 per_block = whole_.work() / static_cast<f64>(blocks_->taken());
  for (u64 count = std::max<u64>(2, std::min<u64>(kSurveyWork / kGroups / per_block, omitted / 200));; count *= 4) {
    std::vector<f64> means;
    for (u64 group = 0; group < kGroups; ++group) {
      const std::vector<u64> numbers = blocks_->survey(count);
      if (numbers.empty()) continue;
      device_.enqueue(launch_, {false, options_.max_cycles}, std::make_unique<Listed>(numbers));
      means.push_back(static_cast<f64>(device_.run().front().counters.warp_instructions) /
                      static_cast<f64>(numbers.size()));
    }
    const f64 error = relative_error(means);
    if (error < kCloseEnough || 16 * kGroups * count > omitted)
      return {std::reduce(means.begin(), means.end()) / static_cast<f64>(means.size()) * static_cast<f64>(omitted),
              error};
  }
}

// How many times the steady stretch the omitted blocks would take.
SampledLaunch::Estimate SampledLaunch::omitted_factor() {
  const Estimate work = omitted_work();
  const Stretch steady = sum_of(steady_, 0, 1);
  // Each part's cycles, were the whole to take one and the rest to be at the mean rate.
  std::vector<f64> parts;
  for (u64 group = 0; group < kGroups; ++group) {
    const Stretch part = sum_of(steady_, group, kGroups);
    parts.push_back(1.0 / kGroups + part.cycles / steady.cycles - part.work() / steady.work());
  }
  return {work.value / std::max(steady.work(), 1.0), std::hypot(work.error, relative_error(parts))};
}

LaunchResult SampledLaunch::estimate() {
  // What the spread of a sample cannot show, such as what its runs fail to share in the caches.
  constexpr f64 kLeastError = 0.01;
  now_ = device_.now();
  device_.enqueue(launch_, options_, blocks_);
  Estimate factor{0, 0};
  try {
    for (bool is_settled = false; !result_;) {
      is_settled = is_settled || (timed_work_ > kLeastWork && caches_are_warm() && rate_is_steady());
      if (is_settled && !is_thinned_ && device_.finished_blocks() != 0 && volume(launch_.cluster) == 1) {
        is_thinned_ = true;
        blocks_->thin(std::clamp(kSteadyWork / work_per_wave(), 1.0, 72.0) * static_cast<f64>(wave_) + 1);
      }
      if (is_settled && work_per_wave() > kLongWave && whole_.cycles > kMeasuringCycles) {
        skip_ahead();
      } else {
        time(std::max<Cycles>(kSliceCycles, whole_.cycles / 64));
      }
    }
    if (blocks_->omitted() != 0) factor = omitted_factor();
  } catch (const KernelFault& fault) {
    if (blocks_->omitted() == 0) throw;
    throw KernelFault(fault.what() +
                      std::string("\n  Sampling left blocks out. If the kernel needs them, use --mode timing."));
  }

  LaunchResult result = result_.value_or(LaunchResult{});
  const Stretch omitted = sum_of(steady_, 0, 1).scaled(factor.value);
  whole_ += omitted;
  const f64 fraction = whole_.work() != 0 ? std::min(timed_work_ / whole_.work(), 1.0) : 1;
  const f64 error = std::hypot(factor.error * omitted.cycles, doubtful_cycles_) / whole_.cycles;
  result.sampled = {fraction, std::hypot(error, kLeastError * (1 - fraction))};
  if (fraction == 1) return result;
  // These two are counted only as warps end, so a stretch may have none.
  const Counters ended = result.counters.scaled(whole_.cycles / static_cast<f64>(result.cycles));
  result.cycles = std::llround(whole_.cycles);
  result.counters = whole_.counters;
  result.counters.warp_cycles = ended.warp_cycles;
  result.counters.active_core_cycles = ended.active_core_cycles;
  result.counters.lane_slots = result.counters.vector_instructions * result.warp_size;
  return result;
}

void SampledLaunch::complete() {
  if (blocks_->omitted() == 0) return;
  device_.enqueue(launch_, {false, options_.max_cycles, options_.progress}, blocks_->rest());
  device_.run();
}

}  // namespace heddle
