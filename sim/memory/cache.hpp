// The tags of a sectored cache, for every level. A miss takes its line at once, and later readers wait on it.
#pragma once

#include <utility>

#include "sim/engine/divisor.hpp"
#include "sim/engine/pool.hpp"
#include "sim/memory/request.hpp"
#include "sim/policy/registry.hpp"

namespace heddle {

class Cache {
 public:
  static constexpr u16 kNoWarp = 0xffff;

  struct Eviction {
    Address line = 0;
    u64 words = 0;       // Those that were dirty.
    u64 unknown = 0;     // The words of their sectors that were never read or written.
    u16 warp = kNoWarp;  // That brought the line in, if the cache keeps owners.
  };

  struct Outcome {
    bool blocked = false;   // Nothing happened: there was no room, or the miss was not allowed,
    bool bypassed = false;  // or the policy wants the request to go past.
    bool waits = false;     // The reader will be released by a fill.
    u64 missed = 0;         // The words of the sectors that were absent. After a read, the caller must fetch them.
    Eviction evicted{};
  };

  Cache(const CacheConfig& config, u64 size_bytes, const PolicyMaker& policies, bool keeps_owners = false);

  // `words` count from the start of `line`. The reader is kept until they are all present.
  Outcome read(Address line, u64 words, const Request& reader, bool may_miss = true);
  // Likewise, but nobody waits.
  Outcome prefetch(Address line, u64 words, const Request& cause);
  Outcome write(Address line, u64 words, const Request& writer, bool allocate);
  // A quicker read, for a small cache that nearly always hits. If it gives false, nothing has happened.
  bool read_again(Address line, u64 words, const Request& reader) {
    const u64 number = line >> line_shift_;
    const Place place = recent_[number % recent_.size()];
    if (marks_of(place.set)[place.way] == 0) return false;
    const Line& seen = lines_[sets_[place.set].first_line + place.way];
    if (seen.number != number || (words & ~seen.valid) != 0) return false;
    policy_->hit(place.set, place.way, reader.access_to(line));
    return true;
  }
  // In the line's set, those that wait for no fill.
  u32 idle_ways(Address line) const;
  // For a line that is present.
  void mark_dirty(Address line, u64 words) { find(line).found->dirty |= words; }

  // Calls `release` with each reader that now has all its words, oldest first.
  template <class Release>
  void fill(Address line, u64 words, const Release& release) {
    const Lookup lookup = find(line);
    if (lookup.found == nullptr) return;  // A prefetch has outlasted its launch, and the L1 has changed size since.
    Line& filled = *lookup.found;
    filled.valid |= words;
    set_pending(lookup, filled.pending & ~words);
    for (u32 next = std::exchange(filled.first_waiter, kNobody); next != kNobody;) {
      const Waiter waiter = waiters_.take(next);
      next = waiter.next;
      if ((waiter.words & filled.pending) == 0) {
        release(waiter.reader);
      } else {
        add_waiter(filled, waiter.words, waiter.reader);
      }
    }
  }

  // A fill reads its line and then a waiter, and by then the host's cache has lost both. Asking the host for each in
  // turn, for all of a window's fills, overlaps the misses.
  enum class Part : u8 { Line, Waiter };
  static constexpr std::array kParts = {Part::Line, Part::Waiter};
  void warm_host(Address line, Part part);

  // Lines that are being fetched stay.
  void invalidate();

  u64 size_bytes() const { return size_bytes_; }
  u32 sectors_in(u64 words) const { return count_bits(sector_tops(words)); }
  u32 bytes_in(u64 words) const { return sectors_in(words) * sector_words_ * kWordBytes; }
  u64 whole_sectors(u64 words) const { return (sector_tops(words) >> (sector_words_ - 1)) * low_bits(sector_words_); }

 private:
  static constexpr u32 kNobody = ~0U;

  struct Set {
    u64 waiting = 0;  // A bit for each way that has words pending.
    u32 first_line = kNobody;
  };

  struct Line {
    u64 number = 0;
    u64 valid = 0;
    u64 pending = 0;
    u64 dirty = 0;
    u32 first_waiter = kNobody;
    u32 last_waiter = kNobody;
  };

  struct Waiter {
    Request reader;
    u64 words;
    u32 next;
  };

  struct Place {
    u32 set = 0;
    u32 way = 0;
  };

  struct Lookup {
    u32 set;
    u32 way;
    u64 number;
    Line* found;
  };

  // The top bit of each sector that has any of the words.
  u64 sector_tops(u64 words) const { return (((words & ~tops_) + ~tops_) | words) & tops_; }

  u32 set_of(u64 number) const;
  Lookup find(Address line);
  u8* marks_of(u32 set) { return &marks_[size_t{set} * ways_]; }
  // Makes room for a line that was not found. False if there is none.
  bool claim(Lookup& lookup, const policy::LineAccess& access, Outcome& outcome) {
    if (lookup.found == nullptr) return insert(lookup, access, outcome);
    policy_->hit(lookup.set, lookup.way, access);
    return true;
  }
  bool insert(Lookup& lookup, const policy::LineAccess& access, Outcome& outcome);
  void set_pending(const Lookup& lookup, u64 words) {
    lookup.found->pending = words;
    u64& waiting = sets_[lookup.set].waiting;
    waiting = (waiting & ~bit(lookup.way)) | u64{words != 0} << lookup.way;
  }
  bool bypasses(const Lookup& lookup, const policy::LineAccess& access) {
    return lookup.found == nullptr && policy_->bypass(lookup.set, access);
  }
  void add_waiter(Line& line, u64 words, const Request& reader);

  u64 size_bytes_;
  u32 line_shift_;
  u32 sector_words_;
  u64 tops_ = 0;
  bool hashes_sets_;
  bool keeps_owners_;
  u32 ways_;
  Divisor by_sets_;
  std::unique_ptr<policy::CachePolicy> policy_;
  std::vector<Set> sets_;
  // A hash of each way's line, or zero if it is empty. A search reads these, which stay in the host's cache.
  std::vector<u8> marks_;
  // A set gets its lines when it is first used, as most of a large cache often is not.
  std::vector<Line> lines_;
  std::vector<u16> owners_;
  Pool<Waiter> waiters_;
  std::array<Place, 64> recent_{};  // By the low bits of a line's number, where it was last found.
};

}  // namespace heddle
