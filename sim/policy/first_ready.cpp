// Serve the request that can go soonest, and among those prefer an open row, then age (FR-FCFS).
#include <algorithm>

#include "sim/policy/policy.hpp"

namespace heddle::policy {
namespace {

class FirstReady final : public DramScheduler {
 public:
  explicit FirstReady(const Context& context) : patience_(static_cast<u32>(4 * context.value("dram.queue"))) {}

  size_t pick(std::span<const DramCandidate> queue) override {
    const auto cost = [&](size_t at) { return 2 * queue[at].ready + (queue[at].row_is_open ? 0 : 1); };
    size_t best = 0;
    u64 least = cost(0);
    // The oldest request is not passed over for ever.
    for (size_t at = 1; at < queue.size() && passed_over_ < patience_; ++at) {
      best = cost(at) < least ? at : best;
      least = std::min(least, cost(at));
    }
    passed_over_ = best == 0 ? 0 : passed_over_ + 1;
    return best;
  }

 private:
  u32 patience_;
  u32 passed_over_ = 0;
};

const Register<FirstReady> kRegistered("first_ready");

}  // namespace
}  // namespace heddle::policy
