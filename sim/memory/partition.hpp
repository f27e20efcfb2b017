// Slices of the write-back L2 and the DRAM channels behind them. Atomics are done here. RDNA has a read-only cache
// for each cluster in front of the slices, and it and CDNA 3 have an L3 in front of each channel. Tesla has no cache.
#pragma once

#include "sim/memory/address_map.hpp"
#include "sim/memory/dram_channel.hpp"
#include "sim/memory/outer_caches.hpp"

namespace heddle {

class Partition {
 public:
  Partition(const GpuConfig& config, u32 number);
  Partition(const Partition&) = delete;
  Partition& operator=(const Partition&) = delete;

  void begin_launch();
  // `address` is that of the request's line within this partition.
  void deliver(const Request& request, Address address);

  Cycles next_time() const { return next_time_; }
  void run_until(Cycles end);

  // Since they were cleared, with busiest_slice_ticks for this partition alone.
  Counters counters() const;
  void clear_counters();

  std::vector<Request> responses;

 private:
  static constexpr Address kNobodyWaits = ~Address{0};
  static constexpr Address kUncached = bit(63);  // Marks a ticket as an index into uncached_.

  struct Arrival {
    Cycles time;
    Address address;  // Within the slice or, before it has one, the partition.
    Request request;
  };

  struct Slice {
    Cache cache;
    EventQueue<Arrival> inbox{};
    Resource port{};
    Resource store_path{};
    bool blocked = false;  // Until a fill comes or a channel makes room.
    Ticks busy = 0;

    void occupy(Cycles now, Ticks duration) {
      port.reserve(now, duration);
      busy += duration;
    }
    Cycles next_time() const { return blocked ? kNever : std::max(inbox.next_time(), port.free_at()); }
  };

  void warm_host(Cycles end);
  void run_cycle(Cycles now);
  void pass_to_slice(const Request& request, Address address, Cycles time);
  void serve_in_cluster_cache(const Arrival& arrival);
  void serve(u32 index, Cycles now);
  u32 home_of(u32 index, Address line) const;
  void serve_from_copy(u32 index, u32 home, Address line, u64 words, Cycles now);
  Cache::Outcome pass_uncached(u32 index, Address line, u64 words, const Request& request, Cycles now);
  Ticks transfer_time(u32 sectors) const { return std::max(kTicksPerCycle, sectors * ticks_per_sector_); }
  Ticks duration_of(const Request& request, u32 sectors) const;
  void fetch(u32 slice, Address line, u64 words, const Request& cause, Cycles now);
  void write_back(u32 slice, const Cache::Eviction& evicted, const Request& cause, Cycles now);
  // The line is within its slice. `ticket` stands for it when its data is back.
  void go_below(u32 slice, Address line, u64 words, bool is_write, Address ticket, const Request& cause, Cycles now);
  void send_to_dram(const AddressMap::Spot& in_channel, DramRequest request);
  void respond(const Request& request, Cycles now);
  void send_back(Request request, Cycles time);

  const GpuConfig& gpu_;
  const L2Config& config_;
  Counters counters_;
  AddressMap map_;
  Ticks ticks_per_sector_;
  Ticks ticks_per_atomic_;
  Ticks ticks_per_stored_byte_;
  std::vector<CacheShare> cluster_caches_;
  EventQueue<Arrival> cluster_inbox_;
  EventQueue<Request> cluster_fills_;
  std::vector<Slice> slices_;  // Chiplet after chiplet.
  Pool<Request> uncached_;
  std::vector<CacheShare> l3_;
  std::vector<DramChannel> channels_;
  EventQueue<DramRequest> fills_;
  Cycles next_time_ = kNever;
};

}  // namespace heddle
