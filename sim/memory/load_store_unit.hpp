// A core's path for global and local memory: an in-order queue, and a write-through L1. When the miss queue or a
// set is full the head of the queue waits, the queue fills, and warps stop issuing.
#pragma once

#include "sim/memory/cache.hpp"
#include "sim/memory/network.hpp"
#include "sim/memory/tlb.hpp"

namespace heddle {

class LoadStoreUnit {
 public:
  LoadStoreUnit(const GpuConfig& config, Counters& counters, NetworkPort& network, MemoryListener& listener);

  // Nothing keeps L1s coherent, so each launch starts with an empty one, less what shared memory takes.
  void begin_launch(u64 shared_bytes, u32 warp_size);

  // Returns the number of requests, each of which is reported done from a later call of `run` or `receive`.
  u32 enqueue(const Access& access, Address local_base, const Request& pattern, Cycles now);
  std::span<const Request> latest(u32 count) const { return std::span(queue_).last(count); }
  bool is_full() const { return instructions_ >= config_.queue; }
  Ticks ticks_per_instruction() const { return ticks_per_instruction_; }

  Cycles next_time() const { return next_time_; }
  void run(Cycles now);
  void warm_host(Cycles end, Cache::Part part);
  void receive(const Request& response, Cycles now);

  Resource data_path;

 private:
  void share_out_time(const Access& access, std::span<Request> requests) const;
  bool serve(const Request& request, Cycles now);
  void report_eviction(const Cache::Outcome& outcome, Cycles now);
  void prefetch(const Request& load, bool missed, Cycles now);
  void send(Request request, Cycles now);

  PolicyMaker policies_;
  const L1Config& config_;
  u32 banks_;
  bool by_half_warps_;
  bool strict_;
  u32 warp_size_ = 0;
  Ticks ticks_per_byte_;
  Ticks ticks_per_instruction_ = 0;
  Counters& counters_;
  NetworkPort& network_;
  MemoryListener& listener_;
  Cache cache_;
  Tlb tlb_;
  std::unique_ptr<policy::Prefetcher> l1_prefetcher_, l2_prefetcher_;  // Null for none.
  std::vector<Address> wanted_;

  std::vector<Request> queue_;
  size_t head_ = 0;
  u32 instructions_ = 0;
  u32 in_flight_ = 0;
  Cycles next_time_ = kNever;
};

}  // namespace heddle
