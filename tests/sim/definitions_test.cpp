// Parts that are written for speed, against plain statements of what they compute.
#include <deque>
#include <random>
#include <set>

#include "isa/semantics/integer.hpp"
#include "sim/memory/banks.hpp"
#include "sim/memory/cache.hpp"
#include "tests/support/fixtures.hpp"

namespace heddle::test {

TEST_CASE("A set of a cache hits and evicts as a list of its latest lines does") {
  const u32 ways = GENERATE(1, 5, 64);
  Counters counters;
  Cache cache({.ways = ways, .line_bytes = 64, .sector_bytes = 64, .policy = "lru"}, u64{ways} * 64,
              {GpuConfig{}, counters});
  std::mt19937_64 random(ways);
  std::deque<Address> latest;
  for (u32 step = 0; step < 5000; ++step) {
    if (random() % 1000 == 0) {
      cache.invalidate();
      latest.clear();
    }
    const Address line = random() % (u64{ways} * 2) * 64 * 16;
    const bool was_there = std::erase(latest, line) != 0;
    Cache::Outcome outcome;
    if (!cache.read_again(line, 1, {})) outcome = cache.read(line, 1, {});
    REQUIRE((outcome.missed == 0) == was_there);
    REQUIRE(cache.idle_ways(line) == ways - (was_there ? 0 : 1));
    cache.fill(line, outcome.missed, [](const Request&) {});
    latest.push_back(line);
    if (latest.size() <= ways) continue;
    REQUIRE(outcome.evicted.line == latest.front());
    latest.pop_front();
  }
}

TEST_CASE("A phase takes a pass for each different word in its busiest bank") {
  const u32 banks = GENERATE(16, 24, 32);
  const u32 bytes = GENERATE(4, 8, 16);
  const u32 alignment = GENERATE(4, 16);
  const u32 lanes = std::bit_floor(banks * 4 / bytes);
  std::mt19937 random(banks + bytes);
  for (u32 trial = 0; trial < 200; ++trial) {
    Access access{.bytes = bytes, .span_bytes = 1024, .alignment = alignment};
    const Mask active = (random() & low_bits(1 + trial % lanes)) | 1;
    std::vector<std::set<Address>> words(banks);
    for (const u32 lane : Bits{active}) {
      const Address address = access.addresses[lane] = random() % (256 / alignment) * alignment;
      for (Address word = address / 4; word < (address + bytes) / 4; ++word) words[word % banks].insert(word);
    }
    REQUIRE(count_passes(banks, false, access, active, 0).taken ==
            std::ranges::max(words, {}, &std::set<Address>::size).size());
  }
}

TEST_CASE("A carry or a borrow is the next bit of the exact result") {
  constexpr std::array<u32, 7> kEdges = {0, 1, 0x7fffffff, 0x80000000, 0x80000001, 0xfffffffe, 0xffffffff};
  const auto whole = [](Flagged<u32> result) { return u64{result.flag} << 32 | result.value; };
  const bool carry = GENERATE(false, true);
  for (const u32 a : kEdges) {
    for (const u32 b : kEdges) {
      CHECK(whole(add_with_carry(a, b, carry)) == u64{a} + b + u64{carry});
      CHECK(whole(subtract_with_borrow(a, b, carry)) == ((u64{a} - b - u64{carry}) & low_bits(33)));
    }
  }
}

}  // namespace heddle::test
