#include "sim/memory/partition.hpp"

namespace heddle {

Partition::Partition(const GpuConfig& config, u32 number)
    : gpu_(config),
      config_(config.l2),
      map_(config, counters_),
      ticks_per_sector_(to_ticks(config_.sector_bytes / config_.bytes_per_cycle)),
      ticks_per_atomic_(to_ticks(config_.atomic_cycles)),
      ticks_per_stored_byte_(config_.store_bytes_per_cycle != 0 ? to_ticks(1 / config_.store_bytes_per_cycle) : 0) {
  const PolicyMaker policies{config, counters_};
  for (u32 cluster = 0; config.cluster_cache.size != 0 && cluster < config.chip.clusters; ++cluster)
    cluster_caches_.emplace_back(config.cluster_cache, config_, map_.partitions, policies);
  for (u32 slice = 0; slice < map_.slices * config_.chiplets; ++slice)
    slices_.push_back({Cache(config_, config_.size / config_.slices, policies)});
  for (u32 channel = 0; channel < map_.channels; ++channel) {
    channels_.emplace_back(config, channel * map_.partitions + number, counters_);
    if (config.l3.size != 0) l3_.emplace_back(config.l3, config_, config.dram.channels, policies);
  }
}

void Partition::begin_launch() {
  for (CacheShare& share : cluster_caches_) share.cache.invalidate();
}

void Partition::deliver(const Request& request, Address address) {
  if (cluster_caches_.empty() || request.client == Client::Instruction || request.client == Client::Nobody) {
    pass_to_slice(request, address, request.time);
  } else {
    cluster_inbox_.push({request.time, address, request});
    next_time_ = std::min(next_time_, request.time);
  }
}

void Partition::pass_to_slice(const Request& request, Address address, Cycles time) {
  const AddressMap::Spot spot = map_.slice_of(address);
  Slice& slice = slices_[spot.place + (config_.chiplets == 1 ? 0 : request.cluster % config_.chiplets * map_.slices)];
  if (ticks_per_stored_byte_ != 0 && request.kind == Access::Kind::Store)
    time = slice.store_path.reserve(time, request.bytes * ticks_per_stored_byte_);
  slice.inbox.push({time, spot.address, request});
  next_time_ = std::min(next_time_, slice.next_time());
}

void Partition::warm_host(Cycles end) {
  for (const Arrival& arrival : cluster_inbox_.before(end))
    cluster_caches_[arrival.request.cluster].cache.warm_host(arrival.address, Cache::Part::Line);
  for (const Cache::Part part : Cache::kParts) {
    for (const DramRequest& fill : fills_.before(end)) slices_[fill.slice].cache.warm_host(fill.line, part);
    for (const Request& fill : cluster_fills_.before(end))
      cluster_caches_[fill.cluster].cache.warm_host(fill.line, part);
  }
}

void Partition::run_until(Cycles end) {
  warm_host(end);
  while (next_time_ < end) {
    const Cycles now = next_time_;
    run_cycle(now);
    next_time_ = std::min({fills_.next_time(), cluster_inbox_.next_time(), cluster_fills_.next_time()});
    for (const Slice& slice : slices_) next_time_ = std::min(next_time_, slice.next_time());
    for (const DramChannel& channel : channels_) next_time_ = std::min(next_time_, channel.next_time());
    next_time_ = std::max(next_time_, now);
  }
}

void Partition::run_cycle(Cycles now) {
  while (fills_.next_time() <= now) {
    const DramRequest fill = fills_.pop();
    if (fill.line == kNobodyWaits) continue;
    slices_[fill.slice].blocked = false;
    if ((fill.line & kUncached) != 0) {
      respond(uncached_.take(fill.line & ~kUncached), now);
    } else {
      slices_[fill.slice].cache.fill(fill.line, fill.words, [&](const Request& reader) { respond(reader, now); });
    }
  }
  while (cluster_fills_.next_time() <= now) {
    const Request fill = cluster_fills_.pop();
    cluster_caches_[fill.cluster].cache.fill(
        fill.line, fill.words, [&](const Request& reader) { send_back(reader, now + gpu_.cluster_cache.latency); });
  }
  while (cluster_inbox_.next_time() <= now) serve_in_cluster_cache(cluster_inbox_.pop());
  for (u32 index = 0; index < slices_.size(); ++index) {
    if (slices_[index].next_time() <= now) serve(index, now);
  }
  for (DramChannel& channel : channels_) {
    if (channel.next_time() > now) continue;
    const std::optional<DramRequest> started = channel.run(now);
    if (!started) continue;
    if (!started->is_write) fills_.push(*started);
    for (Slice& slice : slices_) slice.blocked = false;
  }
}

// With every way of its set waiting, a request goes on uncached.
void Partition::serve_in_cluster_cache(const Arrival& arrival) {
  const auto& [now, address, request] = arrival;
  CacheShare& share = cluster_caches_[request.cluster];
  const Address line = address & -Address{config_.line_bytes};
  const u64 words = request.words << (address - line) / kWordBytes;
  const Cycles start = share.transfer(words, now);
  const Cache::Outcome outcome = share.cache.read(line, words, request);
  counters_.cluster_sectors += share.cache.sectors_in(words);
  if (outcome.blocked) {
    pass_to_slice(request, address, start);
    return;
  }
  counters_.cluster_hits += share.cache.sectors_in(words) - share.cache.sectors_in(outcome.missed);
  if (outcome.missed != 0) pass_to_slice(request.refill(line, outcome.missed, Client::ClusterCache), line, start);
  if (!outcome.waits) send_back(request, start + gpu_.cluster_cache.latency);
}

void Partition::serve(u32 index, Cycles now) {
  Slice& slice = slices_[index];
  const auto& [time, address, request] = slice.inbox.front();
  const Address line = address & -Address{config_.line_bytes};
  const u64 words = request.words << (address - line) / kWordBytes;
  // Whatever takes a line may also evict one, so a store needs room in DRAM's queue as a miss does.
  const bool dram_has_room =
      !channels_[map_.channel_of(map_.address_in_partition({index % map_.slices, line})).place].is_full();
  if (const u32 home = home_of(index, line); home != index && request.client != Client::InstructionCache) {
    slice.blocked = !dram_has_room;
    if (dram_has_room) serve_from_copy(index, home, line, words, now);
    return;
  }
  Cache::Outcome outcome;
  if (config_.size == 0) {
    outcome = {.blocked = true, .bypassed = dram_has_room};
  } else if (request.client == Client::InstructionCache) {
    // Code is taken to be here already, from its upload or from an earlier launch.
    outcome = slice.cache.write(line, words, request, dram_has_room);
    outcome.missed = 0;
  } else {
    outcome = request.kind == Access::Kind::Store ? slice.cache.write(line, words, request, dram_has_room)
                                                  : slice.cache.read(line, words, request, dram_has_room);
  }
  const bool is_kept = !outcome.bypassed;
  if (!is_kept) outcome = pass_uncached(index, line, words, request, now);
  slice.blocked = outcome.blocked;
  if (outcome.blocked) return;

  if (request.kind == Access::Kind::Atomic) ++counters_.l2_atomics;
  const u32 sectors = slice.cache.sectors_in(words);
  if (config_.size != 0) counters_.l2_sectors += sectors;
  if (is_kept) {
    if (request.kind != Access::Kind::Load) slice.cache.mark_dirty(line, words);
    counters_.l2_hits += sectors - slice.cache.sectors_in(outcome.missed);
  }
  const Ticks duration = duration_of(request, sectors);
  slice.occupy(now, duration);
  // The other parts hear of a store too, unless it came through them.
  if (request.kind == Access::Kind::Store && config_.peer_latency != 0) {
    for (u32 other = index % map_.slices; other < slices_.size(); other += map_.slices) {
      if (other != index && other / map_.slices != request.cluster % config_.chiplets)
        slices_[other].occupy(now, duration);
    }
  }

  if (outcome.missed != 0 && request.kind != Access::Kind::Store) fetch(index, line, outcome.missed, request, now);
  write_back(index, outcome.evicted, request, now);
  if (!outcome.waits) respond(request, now);
  slice.inbox.pop();
}

u32 Partition::home_of(u32 index, Address line) const {
  if (config_.peer_latency == 0 || config_.size == 0) return index;
  return index % map_.slices +
         (scramble(line >> lowest_bit(config_.interleave_bytes)) >> 16) % config_.chiplets * map_.slices;
}

// A slice keeps copies of the lines that live with its peers, and passes on stores and atomics. Copies never take a
// set's last idle way, or two slices could wait for each other.
void Partition::serve_from_copy(u32 index, u32 home, Address line, u64 words, Cycles now) {
  Slice& slice = slices_[index];
  const auto [time, address, request] = slice.inbox.pop();
  const u32 sectors = slice.cache.sectors_in(words);
  slice.occupy(now, transfer_time(sectors));
  Cache::Outcome outcome{.blocked = true};
  if (request.kind == Access::Kind::Load) {
    outcome = slice.cache.read(line, words, request, slice.cache.idle_ways(line) > 1);
  } else if (request.kind == Access::Kind::Store) {
    outcome.evicted = slice.cache.write(line, slice.cache.whole_sectors(words), request, true).evicted;
  }
  write_back(index, outcome.evicted, request, now);
  EventQueue<Arrival>& peer = slices_[home].inbox;
  if (outcome.blocked) {
    peer.push({now + config_.peer_latency, address, request});
    return;
  }
  const u32 hits = sectors - slice.cache.sectors_in(outcome.missed);
  counters_.l2_sectors += hits;
  counters_.l2_hits += hits;
  if (outcome.missed != 0) {
    Request refill = request.refill(line, outcome.missed, Client::Peer);
    refill.ticket = index;
    peer.push({now + config_.peer_latency, line, refill});
  }
  if (!outcome.waits) respond(request, now);
}

Cache::Outcome Partition::pass_uncached(u32 index, Address line, u64 words, const Request& request, Cycles now) {
  Cache::Outcome outcome{.waits = request.kind != Access::Kind::Store};
  if (outcome.waits) go_below(index, line, words, false, kUncached | uncached_.add(request), request, now);
  if (request.kind != Access::Kind::Load) outcome.evicted = {line, words};
  return outcome;
}

Ticks Partition::duration_of(const Request& request, u32 sectors) const {
  const Ticks transfer = transfer_time(sectors);
  if (request.kind != Access::Kind::Atomic) return transfer;
  return std::max(transfer, (sectors + (config_.merges_atomics ? 0 : request.repeats)) * ticks_per_atomic_);
}

void Partition::fetch(u32 slice, Address line, u64 words, const Request& cause, Cycles now) {
  if (config_.fetch_bytes > config_.sector_bytes) {
    const u32 run = std::min(config_.fetch_bytes, config_.line_bytes) / kWordBytes;
    u64 around = 0;
    for (u32 first = 0; first < config_.line_bytes / kWordBytes; first += run)
      around |= (words >> first & low_bits(run)) != 0 ? low_bits(run) << first : 0;
    if (around != words) words |= slices_[slice].cache.prefetch(line, around, cause).missed;
  }
  go_below(slice, line, words, false, line, cause, now);
}

void Partition::write_back(u32 slice, const Cache::Eviction& evicted, const Request& cause, Cycles now) {
  if (evicted.words == 0) return;
  if (config_.fills_partial_writes && evicted.unknown != 0)
    go_below(slice, evicted.line, evicted.unknown, false, kNobodyWaits, cause, now);
  go_below(slice, evicted.line, evicted.words, true, kNobodyWaits, cause, now);
}

// The L3 takes a line when it is asked for it, and does not wait for the data.
void Partition::go_below(u32 slice, Address line, u64 words, bool is_write, Address ticket, const Request& cause,
                         Cycles now) {
  const AddressMap::Spot spot = map_.channel_of(map_.address_in_partition({slice % map_.slices, line}));
  DramRequest request{.time = now,
                      .bytes = slices_[slice].cache.bytes_in(words),
                      .is_write = is_write,
                      .warp = cause.warp,
                      .core = cause.core,
                      .instruction = cause.instruction,
                      .slice = slice,
                      .line = ticket,
                      .words = words};
  if (l3_.empty()) {
    send_to_dram(spot, request);
    return;
  }
  CacheShare& share = l3_[spot.place];
  const Cycles start = share.transfer(words, now);
  const Cache::Outcome outcome = share.cache.write(spot.address, words, cause, true);
  counters_.l3_sectors += share.cache.sectors_in(words);
  counters_.l3_hits += share.cache.sectors_in(words) - share.cache.sectors_in(outcome.missed);
  if (outcome.evicted.words != 0) {
    DramRequest eviction = request;
    eviction.bytes = share.cache.bytes_in(outcome.evicted.words);
    eviction.is_write = true;
    send_to_dram({spot.place, outcome.evicted.line}, eviction);
  }
  if (is_write && !outcome.bypassed) {
    share.cache.mark_dirty(spot.address, words);
  } else if (outcome.missed != 0) {
    send_to_dram(spot, request);
  } else {
    request.time = start + gpu_.l3.latency;
    fills_.push(request);
  }
}

void Partition::send_to_dram(const AddressMap::Spot& in_channel, DramRequest request) {
  const AddressMap::Spot bank = map_.bank_of(in_channel.address);
  request.row = map_.row_of(bank);
  request.bank = bank.place;
  channels_[in_channel.place].enqueue(request);
}

void Partition::respond(const Request& request, Cycles now) {
  if (request.client == Client::Nobody) return;
  if (request.client == Client::Peer) {
    fills_.push({.time = now, .slice = request.ticket, .line = request.line, .words = request.words});
    return;
  }
  if (request.client != Client::ClusterCache) {
    send_back(request, now + config_.latency);
    return;
  }
  Request fill = request;
  fill.time = now + config_.latency - std::min(config_.latency, gpu_.cluster_cache.latency);
  cluster_fills_.push(fill);
}

void Partition::send_back(Request request, Cycles time) {
  request.time = time + gpu_.network.latency;
  responses.push_back(request);
}

Counters Partition::counters() const {
  Counters counters = counters_;
  for (const Slice& slice : slices_) {
    counters.l2_busy_ticks += slice.busy;
    counters.busiest_slice_ticks = std::max(counters.busiest_slice_ticks, slice.busy);
  }
  return counters;
}

void Partition::clear_counters() {
  counters_ = {};
  for (Slice& slice : slices_) slice.busy = 0;
}

}  // namespace heddle
