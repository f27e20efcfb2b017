#include "sim/memory/read_only_cache.hpp"

namespace heddle {

ReadOnlyCache::ReadOnlyCache(const ReadOnlyCacheConfig& config, Client client, const PolicyMaker& policies)
    : config_(config),
      client_(client),
      cache_(config, config.size, policies),
      ticks_per_byte_(to_ticks(1 / config.front_bytes_per_cycle)) {
  if (config.front_size != 0) front_.emplace(config, config.front_size, policies);
}

void ReadOnlyCache::invalidate() {
  cache_.invalidate();
  if (front_) front_->invalidate();
}

// It takes a line when it is asked for it, and does not wait for the data.
inline Cycles ReadOnlyCache::read_front(const Request& request, Cycles now) {
  const u64 words = cache_.whole_sectors(request.words);
  if (!front_ || front_->read_again(request.line, words, request)) return now;
  const u64 missed = front_->write(request.line, words, request, true).missed;
  return missed == 0 ? now : to_front_.reserve(now, cache_.bytes_in(missed) * ticks_per_byte_) + config_.front_latency;
}

ReadOnlyCache::Result ReadOnlyCache::read(const Request& request, Address limit, NetworkPort& network, Cycles now) {
  const Cycles ready = read_front(request, now);
  if (cache_.read_again(request.line, request.words, request)) return {false, ready};
  const Cache::Outcome outcome = cache_.read(request.line, request.words, request);
  if (!outcome.blocked && outcome.missed == 0) return {false, outcome.waits ? kNever : ready};
  // With every way of the set waiting, the answer goes straight to the warp.
  Request miss = request;
  miss.has_no_line = outcome.blocked;
  fetch(miss, outcome.blocked ? request.words : outcome.missed, network, now);

  miss.has_no_line = false;
  for (u32 ahead = 0; ahead < config_.prefetch_lines && miss.line + config_.line_bytes < limit; ++ahead) {
    miss.line += config_.line_bytes;
    const u64 words = cache_.prefetch(miss.line, low_bits(config_.line_bytes / kWordBytes), request).missed;
    if (words != 0) fetch(miss, words, network, now);
  }
  return {true, kNever};
}

void ReadOnlyCache::fetch(Request request, u64 words, NetworkPort& network, Cycles now) const {
  request.client = client_;
  request.words = words;
  request.bytes = cache_.bytes_in(words);
  network.send(request, now);
}

void ReadOnlyCache::receive(const Request& response, Cycles now) {
  const auto finish = [&](const Request& reader) {
    for (const auto& [core, listener] : listeners_) {
      if (core == reader.core) listener->request_done(reader.ticket, now + config_.latency);
    }
  };
  if (response.has_no_line) {
    finish(response);
  } else {
    cache_.fill(response.line, response.words, finish);
  }
}

}  // namespace heddle
