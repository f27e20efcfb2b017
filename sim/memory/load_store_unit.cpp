#include "sim/memory/load_store_unit.hpp"

#include "sim/memory/coalescer.hpp"

namespace heddle {

LoadStoreUnit::LoadStoreUnit(const GpuConfig& config, Counters& counters, NetworkPort& network,
                             MemoryListener& listener)
    : config_(config.l1),
      by_half_warps_(config_.coalescing != "sectors"),
      strict_(config_.coalescing == "strict"),
      ticks_per_byte_(to_ticks(1 / config_.bytes_per_cycle)),
      counters_(counters),
      network_(network),
      listener_(listener),
      cache_(config_, config_.size) {}

void LoadStoreUnit::begin_launch(u64 shared_bytes, u32 warp_size) {
  warp_size_ = warp_size;
  ticks_per_instruction_ = to_ticks(warp_size / config_.lanes_per_cycle);
  const u64 size =
      std::max(config_.size - std::min(shared_bytes, config_.size), std::min(config_.size, config_.least_size));
  if (size != cache_.size_bytes()) cache_ = Cache(config_, size);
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
  queue_.back().ends_instruction = true;
  if (instructions_++ == 0) next_time_ = std::max(now, data_path.free_at());
  return queue_.size() - before;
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
  const Cache::Outcome outcome = cached ? cache_.read(request.line, request.words, &request, may_send)
                                        : Cache::Outcome{.blocked = !may_send, .waits = true, .missed = request.words};
  if (outcome.blocked) return false;
  if (request.kind == Access::Kind::Store) cache_.write(request.line, request.words, config_.write_allocate);

  const u32 sectors = cache_.sectors_in(request.words);
  Ticks duration = std::max(kTicksPerCycle, Ticks{sectors} * config_.sector_bytes * ticks_per_byte_);
  spent_on_instruction_ += duration;
  if (request.ends_instruction)
    duration += ticks_per_instruction_ - std::min(ticks_per_instruction_, std::exchange(spent_on_instruction_, 0));
  const Cycles start = data_path.reserve(now, duration);
  counters_.l1_busy_ticks += duration;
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
    send(miss, start);
  }
  if (!outcome.waits) listener_.request_done(request.ticket, start + config_.latency);
  return true;
}

void LoadStoreUnit::send(Request request, Cycles now) {
  request.bytes = cache_.bytes_in(request.words);
  ++in_flight_;
  network_.send(request, now);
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
