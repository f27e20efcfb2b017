#include "sim/memory/load_store_unit.hpp"

#include "sim/memory/banks.hpp"
#include "sim/memory/coalescer.hpp"

namespace heddle {

LoadStoreUnit::LoadStoreUnit(const GpuConfig& config, Counters& counters, NetworkPort& network,
                             MemoryListener& listener)
    : policies_{config, counters},
      config_(config.l1),
      banks_(config.shared.banks),
      by_half_warps_(config_.coalescing != "sectors"),
      strict_(config_.coalescing == "strict"),
      ticks_per_byte_(to_ticks(1 / config_.bytes_per_cycle)),
      counters_(counters),
      network_(network),
      listener_(listener),
      cache_(config_, config_.size, policies_, true),
      tlb_(config.tlb),
      l1_prefetcher_(policies_.make<policy::Prefetcher>(config.l1.prefetcher)),
      l2_prefetcher_(policies_.make<policy::Prefetcher>(config.l2.prefetcher)) {}

void LoadStoreUnit::begin_launch(u64 shared_bytes, u32 warp_size) {
  warp_size_ = warp_size;
  ticks_per_instruction_ = to_ticks(warp_size / config_.lanes_per_cycle);
  const u64 size =
      std::max(config_.size - std::min(shared_bytes, config_.size), std::min(config_.size, config_.least_size));
  if (size != cache_.size_bytes()) cache_ = Cache(config_, size, policies_, true);
  cache_.invalidate();
}

u32 LoadStoreUnit::enqueue(const Access& access, Address local_base, const Request& pattern, Cycles now) {
  if (2 * head_ >= queue_.size())
    queue_.erase(queue_.begin(), queue_.begin() + static_cast<i64>(std::exchange(head_, 0)));
  const size_t before = queue_.size();
  if (by_half_warps_) {
    coalesce_half_warps(access, strict_, config_.line_bytes, pattern, queue_);
  } else if (access.global != 0) {
    coalesce(access, access.global, config_.line_bytes, pattern, queue_);
  }
  if (access.local != 0) coalesce_local(access, local_base, warp_size_, config_.line_bytes, pattern, queue_);
  share_out_time(access, std::span(queue_).subspan(before));
  queue_.back().ends_instruction = true;
  if (instructions_++ == 0) next_time_ = std::max(now, data_path.free_at());
  return queue_.size() - before;
}

// Without tag banks the lines go one by one. With them they go together, until they clash in a tag or data bank. A
// queued request's `time` is how long it holds the data path, in ticks.
void LoadStoreUnit::share_out_time(const Access& access, std::span<Request> requests) const {
  if (config_.tag_banks == 0 || access.local != 0) {
    Ticks sum = 0;
    for (Request& request : requests)
      sum += request.time = std::max(kTicksPerCycle, cache_.bytes_in(request.words) * ticks_per_byte_);
    // Each lane's data also crosses to or from its registers, even where lanes overlap.
    const Ticks least = std::max(ticks_per_instruction_, u64{warp_size_} * access.bytes * ticks_per_byte_);
    requests.back().time += least - std::min(least, sum);
    return;
  }
  std::array<u8, kMostTagBanks> lookups{};
  u8 most = 0;
  for (const Request& request : requests) {
    u64 number = request.line >> lowest_bit(config_.line_bytes);
    for (const u32 shift : {16, 8, 4, 2}) number ^= number >> shift;
    most = std::max(most, ++lookups[static_cast<u8>(number) % config_.tag_banks]);
  }
  const u64 passes = count_passes(banks_, false, access, access.global, 0).taken;
  const Ticks whole =
      std::max({most * kTicksPerCycle, passes * banks_ * kWordBytes * ticks_per_byte_, ticks_per_instruction_});
  const Ticks each = requests.size() == 1 ? whole : whole / requests.size();
  for (Request& request : requests) request.time = each;
}

void LoadStoreUnit::run(Cycles now) {
  while (next_time_ <= now) {
    const Request& request = queue_[head_];
    if (!serve(request, now)) {
      next_time_ = kNever;
      return;
    }
    ++head_;
    if (request.ends_instruction && instructions_-- == config_.queue) listener_.queue_has_room(now);
    next_time_ = instructions_ == 0 ? kNever : data_path.free_at();
  }
}

bool LoadStoreUnit::serve(const Request& request, Cycles now) {
  const bool may_send = in_flight_ < config_.miss_queue;
  const bool cached = request.client == Client::L1;
  const Cache::Outcome outcome = cached ? cache_.read(request.line, request.words, request, may_send)
                                        : Cache::Outcome{.blocked = !may_send, .waits = true, .missed = request.words};
  if (outcome.blocked && !outcome.bypassed) return false;
  if (cached && outcome.missed != 0) listener_.l1_missed(request.warp, request.line, now);
  report_eviction(outcome, now);
  if (request.kind == Access::Kind::Store && config_.size != 0)
    report_eviction(cache_.write(request.line, request.words, request, config_.write_allocate), now);

  const u32 sectors = cache_.sectors_in(request.words);
  const Cycles start = data_path.reserve(now, request.time);
  counters_.l1_busy_ticks += request.time;
  ++counters_.l1_requests;
  if (request.kind == Access::Kind::Load) {
    counters_.l1_load_sectors += sectors;
    counters_.l1_load_hits += sectors - cache_.sectors_in(outcome.missed);
  } else {
    counters_.l1_store_sectors += sectors;
  }

  if (outcome.missed != 0) {
    Request miss = request;
    miss.words = outcome.missed;
    if (outcome.bypassed) miss.client = Client::Instruction;
    send(miss, start);
  }
  if ((l1_prefetcher_ || l2_prefetcher_) && request.kind == Access::Kind::Load)
    prefetch(request, outcome.missed != 0, start);
  if (!outcome.waits) listener_.request_done(request.ticket, start + config_.latency);
  return true;
}

void LoadStoreUnit::report_eviction(const Cache::Outcome& outcome, Cycles now) {
  if (outcome.evicted.warp != Cache::kNoWarp) listener_.l1_evicted(outcome.evicted.warp, outcome.evicted.line, now);
}

void LoadStoreUnit::prefetch(const Request& load, bool missed, Cycles now) {
  constexpr u32 kAddressBits = 57;
  for (const bool fills_l1 : {true, false}) {
    policy::Prefetcher* const prefetcher = (fills_l1 ? l1_prefetcher_ : l2_prefetcher_).get();
    if (prefetcher == nullptr || !(fills_l1 ? load.client == Client::L1 : missed)) continue;
    wanted_.clear();
    prefetcher->loaded(load.access_to(load.line), missed, wanted_);
    for (const Address address : wanted_) {
      if (in_flight_ >= config_.miss_queue) break;
      Request request = load.refill(address & low_bits(kAddressBits) & -Address{config_.line_bytes},
                                    low_bits(config_.line_bytes / kWordBytes), fills_l1 ? Client::L1 : Client::Nobody);
      if (fills_l1) {
        const Cache::Outcome outcome = cache_.prefetch(request.line, request.words, request);
        report_eviction(outcome, now);
        request.words = outcome.missed;
      }
      if (request.words == 0) continue;
      ++(fills_l1 ? counters_.l1_prefetches : counters_.l2_prefetches);
      send(request, now);
    }
  }
}

void LoadStoreUnit::send(Request request, Cycles now) {
  request.bytes = cache_.bytes_in(request.words);
  if (request.client != Client::Nobody) ++in_flight_;
  network_.send(request, now, tlb_.delay(request.line));
}

void LoadStoreUnit::warm_host(Cycles end, Cache::Part part) {
  for (const Request& response : network_.arrivals_before(end)) {
    if (response.client == Client::L1) cache_.warm_host(response.line, part);
  }
}

void LoadStoreUnit::receive(const Request& response, Cycles now) {
  --in_flight_;
  if (instructions_ != 0 && next_time_ == kNever) next_time_ = now;
  const auto finish = [&](const Request& reader) { listener_.request_done(reader.ticket, now + config_.latency); };
  if (response.client == Client::L1) {
    cache_.fill(response.line, response.words, finish);
  } else {
    finish(response);
  }
}

}  // namespace heddle
