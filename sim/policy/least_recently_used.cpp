// Evict the line that has gone unused for longest.
#include <algorithm>

#include "isa/support/types.hpp"
#include "sim/policy/policy.hpp"

namespace heddle::policy {
namespace {

class LeastRecentlyUsed final : public CachePolicy {
 public:
  explicit LeastRecentlyUsed(const Context& context)
      : ways_(context.ways), used_at_(size_t{context.sets} * context.ways) {}

  void inserted(u32 set, u32 way, const LineAccess& access) override { hit(set, way, access); }
  void hit(u32 set, u32 way, const LineAccess& /*access*/) override { used_at_[set * ways_ + way] = ++clock_; }

  u32 victim(u32 set, u64 allowed) override {
    // An age and a way in one number. Of equal ages, the first way wins.
    u64 stalest = 0;
    for (const u32 way : Bits{allowed})
      stalest = std::max(stalest, u64{clock_ - used_at_[set * ways_ + way]} << 32 | ~way);
    return ~static_cast<u32>(stalest);
  }

 private:
  size_t ways_;
  std::vector<u32> used_at_;
  u32 clock_ = 0;
};

const Register<LeastRecentlyUsed> kRegistered("lru");

}  // namespace
}  // namespace heddle::policy
