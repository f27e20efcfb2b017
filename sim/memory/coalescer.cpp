#include "sim/memory/coalescer.hpp"

#include <algorithm>

namespace heddle {
namespace {

class Lines {
 public:
  Lines(u32 line_bytes, const Request& pattern, std::vector<Request>& into)
      : line_bytes_(line_bytes), pattern_(pattern), into_(into), first_(into.size()) {}

  void add(Address address, u64 bytes) {
    for (const Address end = address + bytes; address < end;) {
      const Address line = address & -line_bytes_;
      const Address stop = std::min(end, line + line_bytes_);
      const u64 words = low_bits(divide_up<u64>(stop - line, kWordBytes)) & ~low_bits((address - line) / kWordBytes);
      Request& request = request_for(line);
      request.repeats += (request.words & words) != 0 ? 1 : 0;
      request.words |= words;
      address = stop;
    }
  }

 private:
  Request& request_for(Address line) {
    // Addresses that rise need no search.
    for (size_t at = into_.size(); line <= highest_ && at-- > first_;) {
      if (into_[at].line == line) return into_[at];
    }
    highest_ = std::max(highest_, line);
    Request& request = into_.emplace_back(pattern_);
    request.line = line;
    return request;
  }

  u64 line_bytes_;
  const Request& pattern_;
  std::vector<Request>& into_;
  size_t first_;
  Address highest_ = 0;
};

}  // namespace

void coalesce(const Access& access, Mask lanes, u32 line_bytes, const Request& pattern, std::vector<Request>& into) {
  Lines lines(line_bytes, pattern, into);
  const bool only_these = lanes == (access.global | access.shared | access.local | access.constant);
  if (only_these && (access.contiguous || access.span_bytes == 0)) {
    lines.add(access.lowest, access.span_bytes + access.bytes);
    if (!access.contiguous) into.back().repeats = count_bits(lanes) - 1;
    return;
  }
  // Neighbouring lanes with neighbouring addresses go in together.
  Address start = 0;
  Address end = 0;
  for (const u32 lane : Bits{lanes}) {
    if (access.addresses[lane] != end) {
      lines.add(start, end - start);
      start = access.addresses[lane];
    }
    end = access.addresses[lane] + access.bytes;
  }
  lines.add(start, end - start);
}

void coalesce_half_warps(const Access& access, bool strict, u32 line_bytes, const Request& pattern,
                         std::vector<Request>& into) {
  constexpr u32 kLanes = 16;
  constexpr u64 kSmallest = 32;
  const auto transact = [&](Address start, u64 bytes) { Lines(line_bytes, pattern, into).add(start, bytes); };
  for (u32 first = 0; first < kMaxLanes; first += kLanes) {
    Mask left = access.global & low_bits(kLanes) << first;
    if (strict && left != 0 && access.bytes >= kWordBytes) {
      const u64 run_bytes = u64{kLanes} * access.bytes;
      const Address start = access.addresses[lowest_bit(left)] / run_bytes * run_bytes;
      bool in_place = true;
      for (const u32 lane : Bits{left})
        in_place = in_place && access.addresses[lane] == start + u64{lane - first} * access.bytes;
      if (in_place) transact(start, run_bytes);
      if (in_place) continue;
    }
    while (left != 0) {
      // The transaction is the smallest aligned part of the segment that holds all of its lanes.
      const Address address = access.addresses[lowest_bit(left)];
      const u64 segment = kSmallest * std::min(access.bytes, kWordBytes);
      u64 bytes = kSmallest;
      for (const u32 lane : Bits{strict ? left & -left : left}) {
        if ((access.addresses[lane] ^ address) >= segment) continue;
        bytes = std::max(bytes, std::bit_ceil((access.addresses[lane] ^ address) + 1));
        left &= ~bit(lane);
      }
      transact(address & -bytes, bytes);
    }
  }
}

void coalesce_local(const Access& access, Address warp_base, u32 warp_size, u32 line_bytes, const Request& pattern,
                    std::vector<Request>& into) {
  Lines lines(line_bytes, pattern, into);
  for (u32 word = 0; word < divide_up(access.bytes, kWordBytes); ++word) {
    for (const u32 lane : Bits{access.local}) {
      lines.add(warp_base + ((access.addresses[lane] / kWordBytes + word) * warp_size + lane) * kWordBytes, kWordBytes);
    }
  }
}

}  // namespace heddle
