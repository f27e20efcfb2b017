// Asking the host for memory before it is read.
#pragma once

#include "isa/support/host_vectors.hpp"

namespace heddle {

// The compiler takes a function that only does this to have no effect, and drops the call, unless it is inlined first.
[[gnu::always_inline]] inline void ask_host_for(const void* first, size_t lines) {
  for (size_t line = 0; line < lines; ++line) __builtin_prefetch(static_cast<const u32*>(first) + line * kHostLineWords);
}

}  // namespace heddle
