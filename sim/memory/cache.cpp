#include "sim/memory/cache.hpp"

#include <algorithm>
#include <cstring>

#include "sim/engine/host_cache.hpp"

namespace heddle {
namespace {

u8 mark_of(u64 line_number) { return std::max<u8>(scramble(line_number), 1); }

// Gives `ways` if there is none from `first` on.
u32 find_mark(const u8* marks, u32 first, u32 ways, u8 mark) {
  const auto* const found = static_cast<const u8*>(std::memchr(marks + first, mark, ways - first));
  return found != nullptr ? found - marks : ways;
}

}  // namespace

Cache::Cache(const CacheConfig& config, u64 size_bytes, const PolicyMaker& policies, bool keeps_owners)
    : size_bytes_(size_bytes),
      line_shift_(lowest_bit(config.line_bytes)),
      sector_words_(config.sector_bytes / kWordBytes),
      hashes_sets_(config.hashes_sets),
      keeps_owners_(keeps_owners),
      ways_(config.ways),
      by_sets_(std::max<u32>(size_bytes / config.line_bytes / config.ways, 1)),
      policy_(policies.make<policy::CachePolicy>(config.policy, by_sets_.value(), ways_)),
      sets_(by_sets_.value()),
      marks_(sets_.size() * ways_) {
  for (u32 word = sector_words_; word <= 64; word += sector_words_) tops_ |= bit(word - 1);
}

// Consecutive lines fill the sets evenly, and the scramble keeps strides from piling into one.
u32 Cache::set_of(u64 number) const {
  const auto [round, in_round] = by_sets_.divide(number);
  const u32 place = in_round + (hashes_sets_ ? u64{scramble(round)} * by_sets_.value() >> 32 : 0);
  return place >= by_sets_.value() ? place - by_sets_.value() : place;
}

Cache::Lookup Cache::find(Address line) {
  const u64 number = line >> line_shift_;
  const u32 set = set_of(number);
  for (u32 way = 0; (way = find_mark(marks_of(set), way, ways_, mark_of(number))) < ways_; ++way) {
    Line& marked = lines_[sets_[set].first_line + way];
    if (marked.number != number) continue;
    recent_[number % recent_.size()] = {set, way};
    return {set, way, number, &marked};
  }
  return {set, ways_, number, nullptr};
}

void Cache::warm_host(Address line, Part part) {
  const u64 number = line >> line_shift_;
  const u32 set = set_of(number);
  const u32 way = find_mark(marks_of(set), 0, ways_, mark_of(number));
  if (way == ways_) return;
  const Line& likely = lines_[sets_[set].first_line + way];
  if (part == Part::Line) {
    ask_host_for(&likely, sizeof(Line));
  } else if (likely.first_waiter != kNobody) {
    ask_host_for(&waiters_[likely.first_waiter], sizeof(Waiter));
  }
}

bool Cache::insert(Lookup& lookup, const policy::LineAccess& access, Outcome& outcome) {
  Set& set = sets_[lookup.set];
  if (set.first_line == kNobody) {
    set.first_line = lines_.size();
    lines_.resize(lines_.size() + ways_);
    if (keeps_owners_) owners_.resize(lines_.size());
  }
  u32 way = find_mark(marks_of(lookup.set), 0, ways_, 0);
  if (way == ways_) {
    const u64 allowed = low_bits(ways_) & ~set.waiting;
    if (allowed == 0) return false;
    way = policy_->victim(lookup.set, allowed);
    if (way >= ways_ || (allowed & bit(way)) == 0) blame_policy("cache policy", "chose a victim that is not allowed");
    const Line& victim = lines_[set.first_line + way];
    outcome.evicted = {victim.number << line_shift_, victim.dirty, whole_sectors(victim.dirty) & ~victim.valid};
    if (keeps_owners_) outcome.evicted.warp = owners_[set.first_line + way];
  }
  policy_->inserted(lookup.set, way, access);
  if (keeps_owners_) owners_[set.first_line + way] = access.warp;
  marks_of(lookup.set)[way] = mark_of(lookup.number);
  lookup.way = way;
  lookup.found = &(lines_[set.first_line + way] = {.number = lookup.number});
  return true;
}

void Cache::add_waiter(Line& line, u64 words, const Request& reader) {
  const u32 added = waiters_.add({reader, words, kNobody});
  (line.first_waiter == kNobody ? line.first_waiter : waiters_[line.last_waiter].next) = added;
  line.last_waiter = added;
}

Cache::Outcome Cache::read(Address line, u64 words, const Request& reader, bool may_miss) {
  Lookup lookup = find(line);
  const u64 coming = lookup.found != nullptr ? lookup.found->valid | lookup.found->pending : 0;
  Outcome outcome{.missed = whole_sectors(words & ~coming)};
  const policy::LineAccess access = reader.access_to(line);
  if (may_miss && bypasses(lookup, access))
    return {.blocked = true, .bypassed = true, .waits = true, .missed = outcome.missed};
  if ((!may_miss && outcome.missed != 0) || !claim(lookup, access, outcome)) return {.blocked = true};
  if (outcome.missed != 0) set_pending(lookup, lookup.found->pending | outcome.missed);
  outcome.waits = (words & ~lookup.found->valid) != 0;
  if (outcome.waits) add_waiter(*lookup.found, words, reader);
  return outcome;
}

Cache::Outcome Cache::prefetch(Address line, u64 words, const Request& cause) {
  Lookup lookup = find(line);
  Outcome outcome;
  if (!claim(lookup, cause.access_to(line), outcome)) return {.blocked = true};
  outcome.missed = whole_sectors(words & ~(lookup.found->valid | lookup.found->pending));
  set_pending(lookup, lookup.found->pending | outcome.missed);
  return outcome;
}

Cache::Outcome Cache::write(Address line, u64 words, const Request& writer, bool allocate) {
  Lookup lookup = find(line);
  Outcome outcome;
  const policy::LineAccess access = writer.access_to(line);
  if (allocate && bypasses(lookup, access)) return {.blocked = true, .bypassed = true, .missed = whole_sectors(words)};
  if ((!allocate && lookup.found == nullptr) || !claim(lookup, access, outcome)) return {.blocked = true};
  // Written words need no fetch, even if they are only part of a sector.
  outcome.missed = whole_sectors(words) & ~whole_sectors(lookup.found->valid | lookup.found->pending);
  lookup.found->valid |= words;
  return outcome;
}

u32 Cache::idle_ways(Address line) const { return ways_ - count_bits(sets_[set_of(line >> line_shift_)].waiting); }

void Cache::invalidate() {
  for (u32 set = 0; set < sets_.size(); ++set) {
    if (sets_[set].first_line == kNobody) continue;
    for (const u32 way : Bits{low_bits(ways_) & ~sets_[set].waiting}) marks_of(set)[way] = 0;
  }
}

}  // namespace heddle
