#include "isa/execute/store_log.hpp"

#include <algorithm>
#include <cstring>

namespace heddle {
namespace {

constexpr u64 kLineBytes = StoreLog::kLineBytes;

// Calls `visit(line address, offset in the line, offset in the range, bytes)` for each piece of a range.
template <class Visit>
void for_each_line(Address address, u64 bytes, const Visit& visit) {
  for (u64 done = 0; done < bytes;) {
    const u64 offset = (address + done) % kLineBytes;
    const u64 piece = std::min(bytes - done, kLineBytes - offset);
    visit(address + done - offset, offset, done, piece);
    done += piece;
  }
}

// Calls `visit(first, count)` for each run of set bits.
template <class Visit>
void for_each_run(u64 mask, const Visit& visit) {
  while (mask != 0) {
    const u32 first = lowest_bit(mask);
    const u32 count = std::countr_one(mask >> first);
    visit(first, count);
    mask &= ~low_bits(first + count);
  }
}

}  // namespace

u32 StoreLog::bucket_for(Address line_address) const {
  const u32 wrap = buckets_.size() - 1;
  u32 bucket = scramble(line_address) & wrap;
  while (buckets_[bucket] != 0 && lines_[buckets_[bucket] - 1].address != line_address) bucket = (bucket + 1) & wrap;
  return bucket;
}

const StoreLog::Line* StoreLog::find(Address line_address) const {
  const u32 entry = buckets_[bucket_for(line_address)];
  return entry == 0 ? nullptr : &lines_[entry - 1];
}

StoreLog::Line& StoreLog::find_or_add(const Allocation& allocation, Address line_address) {
  if (!lines_.empty() && lines_.back().address == line_address) return lines_.back();
  if (2 * lines_.size() >= buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), 0);
    for (u32 index = 0; index < lines_.size(); ++index) {
      lines_[index].bucket = bucket_for(lines_[index].address);
      buckets_[lines_[index].bucket] = index + 1;
    }
  }
  const u32 bucket = bucket_for(line_address);
  if (buckets_[bucket] == 0) {
    lines_.push_back({.address = line_address, .host = allocation.at(line_address), .bucket = bucket});
    buckets_[bucket] = lines_.size();
    touched_ |= filter_bit(allocation);
  }
  return lines_[buckets_[bucket] - 1];
}

StoreLog::State StoreLog::state(Address address, u64 bytes) const {
  State highest = State::Untouched;
  for_each_line(address, bytes, [&](Address line_address, u64, u64, u64) {
    if (const Line* line = find(line_address)) highest = std::max(highest, line->late ? State::Late : State::Stored);
  });
  return highest;
}

void StoreLog::store(const Allocation& allocation, Address address, const std::byte* data, u64 bytes) {
  for_each_line(address, bytes, [&](Address line_address, u64 offset, u64 done, u64 piece) {
    Line& line = find_or_add(allocation, line_address);
    std::memmove(&line.data[offset], data + done, piece);
    line.written |= low_bits(piece) << offset;
  });
}

void StoreLog::forward(Address address, std::byte* data, u64 bytes) const {
  for_each_line(address, bytes, [&](Address line_address, u64 offset, u64 done, u64 piece) {
    const Line* line = find(line_address);
    if (line == nullptr) return;
    for_each_run(line->written >> offset & low_bits(piece),
                 [&](u32 first, u32 count) { std::memmove(data + done + first, &line->data[offset + first], count); });
  });
}

void StoreLog::add_late(LateAccess access) {
  access.first_lane = late_lanes_.size();
  late_.push_back(access);
}

LateAccess::Lane& StoreLog::add_late_lane(const Allocation& allocation, Address address, u64 bytes) {
  for_each_line(address, bytes,
                [&](Address line_address, u64, u64, u64) { find_or_add(allocation, line_address).late = true; });
  return add_late_lane(allocation.at(address));
}

bool StoreLog::apply_stores() {
  bool changed = false;
  for (const Line& line : lines_) {
    for_each_run(line.written, [&](u32 first, u32 count) {
      changed = changed || std::memcmp(line.host + first, &line.data[first], count) != 0;
      std::memmove(line.host + first, &line.data[first], count);
    });
    buckets_[line.bucket] = 0;
  }
  lines_.clear();
  touched_ = 0;
  return changed;
}

bool StoreLog::commit(std::span<StoreLog* const> logs) {
  bool changed = false;
  std::vector<std::pair<StoreLog*, const LateAccess*>> late;
  for (StoreLog* log : logs) {
    changed |= log->apply_stores();
    for (const LateAccess& access : log->late_) late.emplace_back(log, &access);
  }
  std::ranges::stable_sort(late, {}, [](const auto& entry) { return entry.second->cycle; });
  for (const auto& [log, access] : late) {
    changed |=
        access->finish(*access, std::span(log->late_lanes_).subspan(access->first_lane, count_bits(access->lanes)));
  }
  for (StoreLog* log : logs) {
    log->late_.clear();
    log->late_lanes_.clear();
  }
  return changed;
}

}  // namespace heddle
