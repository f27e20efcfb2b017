#include "isa/execute/device_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <fstream>

#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle {

namespace {

std::byte* map_zeros(const Allocation& allocation, void* place) {
  constexpr int kFixedNoReplace = 0x100000;  // The wheel's glibc has no name for it, and an old kernel ignores it.
  void* mapping = mmap(place, allocation.bytes + Allocation::kSlackBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (place != nullptr ? kFixedNoReplace : 0), -1, 0);
  if (mapping == MAP_FAILED || (place != nullptr && mapping != place))
    throw InputError("this computer has no room for {} ({})", allocation.name, size_text(allocation.bytes));
  // Large pages save the host's faults and TLB misses. A buffer of gigabytes may be only sparsely used.
  constexpr u64 kMostInLargePages = u64{512} << 20;
  if (allocation.bytes >= DeviceMemory::kPageBytes && allocation.bytes < kMostInLargePages)
    madvise(mapping, allocation.bytes, MADV_HUGEPAGE);
  return static_cast<std::byte*>(mapping);
}

}  // namespace

Allocation::Allocation(std::string description, Address start, u64 size, std::byte* borrowed)
    : name(std::move(description)),
      base(start),
      bytes(size),
      host_(borrowed != nullptr ? borrowed : map_zeros(*this, nullptr)),
      is_borrowed_(borrowed != nullptr) {}

Allocation::~Allocation() {
  if (!is_borrowed_) munmap(host_, bytes + kSlackBytes);
  if (has_host_mapping_) munmap(std::bit_cast<void*>(base), bytes + kSlackBytes);
}

void Allocation::share_with_host() {
  auto* const place = std::bit_cast<std::byte*>(base);
  if (host_ == place) return;
  const u64 mapped = bytes + kSlackBytes;
  host_ =
      static_cast<std::byte*>(mremap(host_, mapped, mapped, MREMAP_MAYMOVE | MREMAP_FIXED, map_zeros(*this, place)));
}

// Moving none of a shared mapping makes a second mapping of the same pages.
void Allocation::map_for_host() {
  const u64 mapped = bytes + kSlackBytes;
  if (mmap(host_, mapped, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) !=
          host_ ||
      mremap(host_, 0, mapped, MREMAP_MAYMOVE | MREMAP_FIXED, map_zeros(*this, std::bit_cast<void*>(base))) ==
          MAP_FAILED)
    throw InputError("this computer has no room for {} ({})", name, size_text(bytes));
  has_host_mapping_ = true;
  madvise(std::bit_cast<void*>(base), mapped, MADV_NOHUGEPAGE);
}

// Linux's pagemap has a word for each page, whose top bit says that the process's page table has it. Taking a shared
// page out of that table loses none of its contents, and the next touch puts it back, with no signal.
void Allocation::take_host_touches(const std::function<void(u64 offset)>& visit) const {
  if (!has_host_mapping_) return;
  const u64 page = getpagesize();
  std::vector<u64> entries(divide_up(bytes, page));
  std::ifstream pagemap;
  pagemap.rdbuf()->pubsetbuf(nullptr, 0);
  pagemap.open("/proc/self/pagemap", std::ios::binary);
  pagemap.seekg(static_cast<i64>(base / page * sizeof(u64)));
  pagemap.read(reinterpret_cast<char*>(entries.data()), static_cast<i64>(entries.size() * sizeof(u64)));
  for (u64 at = 0; at < entries.size() * page; at += kTouchBytes) {
    if (entries[at / page] >> 63 != 0) visit(at);
  }
  madvise(std::bit_cast<void*>(base), entries.size() * page, MADV_DONTNEED);
}

void Allocation::discard() { madvise(host_, bytes, MADV_DONTNEED); }

// A short pointer of zero is null, so the first page stays empty.
DeviceMemory::DeviceMemory(u64 capacity_bytes, u32 pointer_bytes)
    : capacity_(capacity_bytes),
      most_pages_(pointer_bytes < sizeof(Address) ? bit(8 * pointer_bytes) / kPageBytes : kNever),
      space_(std::make_shared<Space>()) {
  if (pointer_bytes < sizeof(Address)) space_->pages.resize(1);
}

DeviceMemory::DeviceMemory(u64 capacity_bytes, const DeviceMemory& first, u32 card)
    : capacity_(capacity_bytes),
      most_pages_(first.most_pages_),
      card_(card),
      reached_(bit(kEveryCard) | bit(card)),
      space_(first.space_) {}

// Pages are used again only when pointers can reach no new ones, so that a stale pointer faults.
u64 DeviceMemory::room_for(const std::string& name, u64 pages) {
  const u64 end = space_->pages.size();
  if (end + 2 * pages <= most_pages_) {
    space_->pages.resize(end + 2 * pages);
    return end;
  }
  space_->pages.resize(most_pages_);
  const auto gap = std::search_n(space_->pages.begin(), space_->pages.end(), pages + 2, nullptr);
  if (gap == space_->pages.end())
    throw InputError("there is no room for {} within the reach of this GPU's pointers", name);
  return gap - space_->pages.begin() + 1;
}

Allocation& DeviceMemory::place(const std::string& name, u64 bytes, std::byte* borrowed) {
  const u64 pages = bytes / kPageBytes + 1;
  const u64 first = room_for(name, pages);
  const auto allocation = std::make_shared<Allocation>(name, kFirstAddress + first * kPageBytes, bytes, borrowed);
  std::fill_n(&space_->pages[first], pages, allocation);
  return *allocation;
}

Address DeviceMemory::reserve(const std::string& name, u64 bytes, u64 alignment) {
  const u64 padding = std::max(alignment, kPageBytes) - kPageBytes;
  const Address first = kFirstAddress + room_for(name, (bytes + padding) / kPageBytes + 1) * kPageBytes;
  return round_up(first, padding + kPageBytes);
}

void DeviceMemory::map(const std::shared_ptr<Allocation>& allocation) {
  std::fill_n(&space_->pages[(allocation->base - kFirstAddress) / kPageBytes], divide_up(allocation->bytes, kPageBytes),
              allocation);
}

void DeviceMemory::require_room(const std::string& name, u64 bytes) const {
  if (bytes > free_bytes())
    throw InputError("{} needs {}, but the GPU has only {} free", name, size_text(bytes), size_text(free_bytes()));
}

void DeviceMemory::take_capacity(const std::string& name, u64 bytes) {
  require_room(name, bytes);
  space_->taken[card_] += bytes;
}

Address DeviceMemory::allocate(const std::string& name, u64 bytes) {
  require_room(name, bytes);
  Allocation& allocation = place(name, bytes);
  space_->taken[card_] += allocation.capacity_taken = bytes;
  allocation.card = allocation.payer = card_;
  return allocation.base;
}

Address DeviceMemory::allocate_on_host(const std::string& name, u64 bytes) {
  Allocation& allocation = place(name, bytes);
  allocation.share_with_host();
  return allocation.base;
}

Address DeviceMemory::allocate_managed(const std::string& name, u64 bytes, bool is_mapped) {
  Allocation& allocation = place(name, bytes);
  allocation.touched.resize((bytes + Allocation::kSlackBytes) / Allocation::kTouchBytes + 1);
  if (is_mapped) allocation.map_for_host();
  return allocation.base;
}

Address DeviceMemory::borrow(const std::string& name, std::span<std::byte> pages) {
  Allocation& allocation = place(name, pages.size(), pages.data());
  allocation.is_hosts_ = true;
  return allocation.base;
}

void DeviceMemory::release(Address base) {
  auto page = space_->pages.begin() + static_cast<i64>((base - kFirstAddress) / kPageBytes);
  const std::shared_ptr<Allocation> allocation = *page;
  space_->taken[allocation->payer] -= allocation->capacity_taken;
  for (; page != space_->pages.end() && *page == allocation; ++page) *page = nullptr;
}

const Allocation* DeviceMemory::nearest(Address address) const {
  constexpr u64 kFarPages = 8192;
  for (u64 distance = 0; distance < kFarPages * kPageBytes; distance += kPageBytes / 2) {
    if (const Allocation* below = find(address - distance)) return below;
    if (const Allocation* above = find(address + distance)) return above;
  }
  return nullptr;
}

std::span<std::byte> DeviceMemory::view(Address address, u64 bytes) const {
  const Allocation* allocation = find(address);
  if (allocation == nullptr || !allocation->holds(address, bytes)) {
    throw InputError("{} at {:#x} are outside device memory", count_of(bytes, "byte"), address);
  }
  return {allocation->at(address), bytes};
}

}  // namespace heddle
