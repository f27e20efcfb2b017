// NVIDIA's mbarrier. Its 64 bits are opaque to a kernel, so the layout here is Heddle's own.
#pragma once

#include "isa/support/types.hpp"

namespace heddle {

struct BarrierObject {
  u64 pending : 20;
  u64 expected : 20;
  u64 bytes_due : 23;  // Copies may finish before they are announced, so it wraps.
  u64 phase : 1;
};

inline u64 new_barrier(u32 count) { return std::bit_cast<u64>(BarrierObject{count, count, 0, 0}); }

// In the form of MemoryMode::combine. A copy that ends has no arrivals and a negative number of bytes.
template <bool kDrops>
u64 arrive_at(u64 barrier, u64 arrivals, u64 bytes) {
  auto state = std::bit_cast<BarrierObject>(barrier);
  if (kDrops) state.expected -= arrivals;
  state.pending -= arrivals;
  state.bytes_due += bytes;
  if (state.pending == 0 && state.bytes_due == 0) state = {state.expected, state.expected, 0, state.phase ^ 1U};
  return std::bit_cast<u64>(state);
}

inline bool parity_has_passed(u64 barrier, u32 parity) {
  return std::bit_cast<BarrierObject>(barrier).phase != parity % 2;
}

}  // namespace heddle
