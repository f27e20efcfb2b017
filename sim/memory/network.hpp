// A core's link to the L2. The far ends are limited by the slices' own rates.
#pragma once

#include "sim/config/gpu_config.hpp"
#include "sim/engine/time.hpp"
#include "sim/memory/request.hpp"
#include "sim/stats/counters.hpp"

namespace heddle {

// How the memory system reports to a core.
class MemoryListener {
 public:
  virtual ~MemoryListener() = default;
  // One of the instruction's requests will be complete at `time`.
  virtual void request_done(u32 ticket, Cycles time) = 0;
  virtual void queue_has_room(Cycles now) = 0;
  virtual void l1_missed(u32 warp, Address line, Cycles now) = 0;
  virtual void l1_evicted(u32 warp, Address line, Cycles now) = 0;
};

struct Link {
  Resource outward;
  Resource inward;
};

class NetworkPort {
 public:
  NetworkPort(const NetworkConfig& config, Counters& counters, std::vector<Request>& outbox, Link& group_link)
      : latency_(config.latency),
        ticks_per_byte_(to_ticks(1 / config.bytes_per_cycle)),
        outward_ticks_per_byte_(to_ticks(1 / config.outward_bytes_per_cycle())),
        mask_ticks_(to_ticks(config.mask_cycles)),
        counters_(counters),
        outbox_(outbox),
        link_(config.per_group ? group_link : own_link_) {}

  void send(Request request, Cycles now, Cycles delay = 0) {
    const u32 bytes = request.kind == Access::Kind::Load ? 0 : request.bytes;
    counters_.network_bytes_out += bytes;
    const bool is_masked = bytes > count_bits(request.words) * kWordBytes;
    const Ticks duration = on_wire(bytes) * outward_ticks_per_byte_ + (is_masked ? mask_ticks_ : 0);
    request.time = link_.outward.reserve(now, duration) + latency_ + delay;
    outbox_.push_back(request);
  }

  void deliver(const Request& response) { inbox_.push(response); }
  std::span<const Request> arrivals_before(Cycles end) { return inbox_.before(end); }
  Cycles next_arrival() const { return std::max(inbox_.next_time(), link_.inward.free_at()); }

  Request receive(Cycles now) {
    const Request response = inbox_.pop();
    const u32 bytes = response.kind == Access::Kind::Store ? 0 : response.bytes;
    counters_.network_bytes_in += bytes;
    link_.inward.reserve(now, on_wire(bytes) * ticks_per_byte_);
    return response;
  }

 private:
  // A message with no data still takes the room of its header.
  static u32 on_wire(u32 bytes) {
    constexpr u32 kHeaderBytes = 8;
    return std::max(bytes, kHeaderBytes);
  }

  Cycles latency_;
  Ticks ticks_per_byte_;
  Ticks outward_ticks_per_byte_;
  Ticks mask_ticks_;
  Counters& counters_;
  std::vector<Request>& outbox_;
  EventQueue<Request> inbox_;
  Link own_link_;
  Link& link_;
};

}  // namespace heddle
