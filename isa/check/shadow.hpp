// The latest uses of each part of a memory.
#pragma once

#include "isa/check/ordering.hpp"

namespace heddle {

struct Use {
  u32 warp = 0;  // In the grid.
  Ordering::Time time = 0;
  u32 pc : 22 = 0;
  u32 lane : 6 = 0;
  u32 exists : 1 = 0;
  u32 writes : 1 = 0;

  Ordering::Moment moment() const { return {warp, lane, time}; }
};

// Two threads' uses of one kind are enough, as a later use cannot belong to both.
using Uses = std::array<Use, 2>;

struct Cell {
  Use store;
  u32 value = 0;      // What it stored.
  u32 repeaters = 0;  // A bit for each warp, modulo 32, that has stored that value beside it.
  Uses reads;         // And those stores.
  Uses atomics;
};

// A page has a cell for each word, until something uses only part of one.
class Shadow {
 public:
  // Calls `visit(cell, offset, size)` for each cell in the range. With `by_byte`, each is one byte.
  template <class Visit>
  void for_each(Address address, u32 bytes, bool by_byte, const Visit& visit) {
    for (u32 offset = 0; offset < bytes;) {
      std::vector<Cell>& page = page_at(address + offset, by_byte || (address | bytes) % kWord != 0);
      const u32 size = page.size() == kPageBytes ? 1 : kWord;
      visit(page[(address + offset) % kPageBytes / size], offset, size);
      offset += size;
    }
  }

 private:
  static constexpr u32 kPageBytes = 1024;
  static constexpr u32 kWord = 4;

  std::vector<Cell>& page_at(Address address, bool needs_bytes) {
    if (latest_ == nullptr || address / kPageBytes != latest_number_) {
      latest_number_ = address / kPageBytes;
      latest_ = &pages_.try_emplace(latest_number_, kPageBytes / kWord).first->second;
    }
    if (needs_bytes && latest_->size() != kPageBytes) {
      std::vector<Cell> bytes(kPageBytes);
      for (u32 at = 0; at < kPageBytes; ++at) {
        bytes[at] = (*latest_)[at / kWord];
        bytes[at].value = bytes[at].value >> at % kWord * 8 & 0xff;
      }
      *latest_ = std::move(bytes);
    }
    return *latest_;
  }

  std::unordered_map<u64, std::vector<Cell>> pages_;
  u64 latest_number_ = 0;
  std::vector<Cell>* latest_ = nullptr;
};

}  // namespace heddle
