#include "tools/cli/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace heddle {

void ask_for_huge_pages() {
  constexpr int kHeapBytes = 128 << 20;
  constexpr int kUsualPad = 128 << 10;
  constexpr int kHighestThreshold = 32 << 20;
  auto* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapBytes);
  mallopt(M_MMAP_THRESHOLD, kHighestThreshold);
  mallopt(M_TOP_PAD, kHeapBytes);
  void* volatile more_than_is_free = std::malloc(size_t{4} * kUsualPad);
  std::free(more_than_is_free);
  mallopt(M_TOP_PAD, kUsualPad);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
}

}  // namespace heddle
