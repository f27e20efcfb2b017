#include "sim/interconnect/crossbar.hpp"

namespace heddle {
namespace {

const Counter kOutwardTicks("network.crossbar_outward_ticks");
const Counter kInwardTicks("network.crossbar_inward_ticks");

void post(Mail<Crossbar::Message>::Outbox& outbox, AddressMap::Location partition, Request request, Time arrival) {
  request.address = partition.address;
  outbox.post(partition.index, {arrival, request});
}

}  // namespace

Crossbar::Crossbar(const GpuConfig& config, const AddressSpace& space, CounterBanks& counters)
    : counters_(counters.add()),
      map_(config, counters_.policies()),
      latency_(config.network_latency()),
      time_per_byte_(config.l2_clock().time_per_byte(config.network.crossbar_bytes_per_cycle)),
      has_rate_(config.network.crossbar_bytes_per_cycle != 0 ||
                (config.network.cluster_bytes_per_cycle != 0 && config.places_pages())),
      turns_by_cluster_(config.network.cluster_bytes_per_cycle != 0 && !has_rate_),
      pages_(config.places_pages() ? &space.pages : nullptr),
      to_partitions_(map_.partitions),
      to_clusters_(config.chip.clusters),
      to_cores_(std::max(config.chip.processors(), config.chip.clusters)),
      host_(config, space.memory, counters_),
      mmu_(config, space, from_mmu_, from_mmu_for_host_, counters_) {
  for (u32 cluster = 0; cluster < config.chip.clusters; ++cluster) {
    CounterBank& bank = counters.add();
    clusters_.push_back({{config, bank}, {config, bank.policies()}, to_partitions_.add_outbox()});
  }
}

template <class IsBusy, class Task>
void Crossbar::for_each_busy(u32 count, Workers& workers, const IsBusy& is_busy, const Task& task) {
  busy_.clear();
  for (u32 number = 0; number < count; ++number) {
    if (is_busy(number)) busy_.push_back(number);
  }
  if (!busy_.empty()) workers.for_each(busy_.size(), [&](u32 index) { task(busy_[index]); });
}

inline bool Crossbar::must_take_turn(const Request& request) const {
  return has_rate_ || pages_ != nullptr || mmu_.is_needed() || host_.owns(request) || is_for_peer_card(request);
}

void Crossbar::CoreTerminal::request(const Request& request, Time arrival) {
  if (crossbar_.must_take_turn(request)) {
    contending_.emplace_back(arrival, request);
  } else if (crossbar_.turns_by_cluster_) {
    routed_.post(request.cluster, {arrival, request});
  } else {
    post(routed_, map_.partition_of(request.address), request, arrival);
  }
}

void Crossbar::MemoryTerminal::respond(const Request& response, Time arrival) {
  const Message message{arrival + crossbar_.latency_, response};
  if (crossbar_.has_rate_ || crossbar_.mmu_.has_asked_for(response)) {
    contending_.push_back(message);
  } else {
    routed_.post(crossbar_.turns_by_cluster_ ? response.cluster : crossbar_.cores_[response.core].group, message);
  }
}

void Crossbar::deliver_to_partition(u32 partition) const {
  MemoryLevel& top = partitions_[partition].below();
  to_partitions_.read(partition, [&](const Message& message) { top.request(message.request, message.arrival); });
}

void Crossbar::deliver_responses(Workers& workers) {
  if (!to_cores_.gather()) return;
  const auto deliver = [&](u32 receiver) {
    to_cores_.read(receiver, [&](const Message& message) {
      const auto& [arrival, response] = message;
      if (turns_by_cluster_) {
        clusters_[receiver].responses.push(arrival, response);
      } else {
        cores_[response.core].port->respond(response, arrival);
      }
    });
  };
  for_each_busy(
      turns_by_cluster_ ? clusters_.size() : groups_.size(), workers,
      [&](u32 receiver) { return to_cores_.is_waiting_for(receiver); }, deliver);
  to_cores_.clear();
}

void Crossbar::Entry::request(const Request& request, Time arrival) {
  Request marked = request;
  marked.is_for_host = is_for_host_;
  const bool meets_only_cluster = crossbar_.turns_by_cluster_ && !is_for_host_ && !crossbar_.host_.owns(request);
  (meets_only_cluster ? crossbar_.clusters_[request.cluster].requests : crossbar_.requests_).push(arrival, marked);
}

Time Crossbar::next_request() const {
  Time next = earlier(requests_.next_time(), mmu_.next_time());
  for (const Cluster& cluster : clusters_) next = earlier(next, cluster.requests.next_time());
  return next;
}

Time Crossbar::next_response() const {
  Time next = responses_.next_time();
  for (const Cluster& cluster : clusters_) next = earlier(next, cluster.responses.next_time());
  return next;
}

void Crossbar::collect(CoreTerminal& from) {
  for (const auto& [arrival, request] : from.contending_) {
    if (is_for_peer_card(request)) {
      if (request.requester != nullptr)
        cores_[request.core].port->respond(request, peer_cards_->access(request, arrival));
    } else if (mmu_.is_needed()) {
      mmu_.request(request, arrival);
    } else {
      requests_.push(arrival, request);
    }
  }
  from.contending_.clear();
}

void Crossbar::collect(MemoryTerminal& from) {
  for (const auto& [arrival, response] : from.contending_) {
    if (mmu_.has_asked_for(response)) {
      mmu_.respond(response, arrival + latency_);
    } else {
      responses_.push(arrival, response);
    }
  }
  from.contending_.clear();
}

inline AddressMap::Location Crossbar::locate(const Request& request) {
  return pages_ == nullptr ? map_.partition_of(request.address)
                           : pages_->locate(request, map_, counters_[request.launch]);
}

void Crossbar::warm(Request request) {
  if (host_.owns(request) || is_for_peer_card(request)) return;
  const AddressMap::Location partition = locate(request);
  request.address = partition.address;
  partitions_[partition.index].warm(request);
}

// A message takes its turn at the two at once, and is through when both have let it start.
void Crossbar::carry_requests_before(Time end, Workers& workers) {
  mmu_.run_until(end);
  while (requests_.next_time() < end) {
    const Time arrival = requests_.next_time();
    const Request request = requests_.pop();
    if (request.is_for_host || host_.owns(request)) {
      // A prefetch into the L2 is dropped.
      if (request.requester != nullptr) cores_[request.core].port->respond(request, host_.access(request, arrival));
      continue;
    }
    const Ticks duration = bytes_on_wire(request.bytes_outward()) * time_per_byte_;
    counters_[request.launch][kOutwardTicks] += duration.count();
    post(carried_, locate(request), request,
         later(clusters_[request.cluster].port.send(request, arrival), link_.outward.reserve(arrival, duration)));
  }
  if (!turns_by_cluster_) return;
  to_clusters_.gather();
  const auto is_busy = [&](u32 number) {
    return to_clusters_.is_waiting_for(number) || clusters_[number].requests.next_time() < end;
  };
  for_each_busy(clusters_.size(), workers, is_busy, [&](u32 number) {
    Cluster& cluster = clusters_[number];
    to_clusters_.read(number, [&](const Message& message) { cluster.requests.push(message.arrival, message.request); });
    while (cluster.requests.next_time() < end) {
      const Time arrival = cluster.requests.next_time();
      const Request request = cluster.requests.pop();
      post(cluster.routed, cluster.map.partition_of(request.address), request, cluster.port.send(request, arrival));
    }
  });
  to_clusters_.clear();
}

void Crossbar::carry_responses_before(Time end, Workers& workers) {
  const auto is_busy = [&](u32 number) { return clusters_[number].responses.next_time() < end; };
  for_each_busy(clusters_.size(), workers, is_busy, [&](u32 number) {
    Cluster& cluster = clusters_[number];
    while (cluster.responses.next_time() < end) {
      const Time arrival = cluster.responses.next_time();
      const Request response = cluster.responses.pop();
      cores_[response.core].port->respond(response, cluster.port.receive(response, arrival));
    }
  });
  while (responses_.next_time() < end) {
    const Time arrival = responses_.next_time();
    const Request response = responses_.pop();
    const Ticks duration = bytes_on_wire(response.bytes_back()) * time_per_byte_;
    counters_[response.launch][kInwardTicks] += duration.count();
    cores_[response.core].port->respond(
        response, clusters_[response.cluster].port.receive(response, link_.inward.reserve(arrival, duration)));
  }
}

}  // namespace heddle
