// The crossbar takes each request to the memory partition that its address belongs to, and each response back to its
// core. A request passes its cluster's port and then the crossbar, and a response the reverse. Both may have a rate.
//
// Cores and partitions are simulated apart, so each side has terminals of its own. A terminal routes a message itself,
// unless it must take its turn with others. If that is only at its cluster's port, each cluster is simulated apart too.
// Turns at the crossbar itself, the MMU, the page table or another card are taken on one thread.
#pragma once

#include <deque>

#include "isa/support/workers.hpp"
#include "sim/engine/mail.hpp"
#include "sim/interconnect/cluster_port.hpp"
#include "sim/interconnect/host_port.hpp"
#include "sim/interconnect/peer_card_port.hpp"
#include "sim/memory/address_map.hpp"
#include "sim/translation/mmu.hpp"

namespace heddle {

class Crossbar {
 public:
  struct Message {
    Time arrival;  // At the far side, if nothing is in its way.
    Request request;
  };

  // Below the ports of a group of cores.
  class CoreTerminal final : public MemoryLevel {
   public:
    CoreTerminal(Crossbar& crossbar, AddressMap map)
        : crossbar_(crossbar), map_(std::move(map)), routed_(crossbar.first_leg().add_outbox()) {}

    void request(const Request& request, Time arrival) override;

   private:
    friend class Crossbar;

    const Crossbar& crossbar_;
    AddressMap map_;
    Mail<Message>::Outbox& routed_;
    std::vector<Message> contending_;
  };

  // At the top of a partition.
  class MemoryTerminal final : public MemoryLevel {
   public:
    explicit MemoryTerminal(Crossbar& crossbar) : crossbar_(crossbar), routed_(crossbar.to_cores_.add_outbox()) {}

    void respond(const Request& response, Time arrival) override;

   private:
    friend class Crossbar;

    const Crossbar& crossbar_;
    Mail<Message>::Outbox& routed_;
    std::vector<Message> contending_;
  };

  Crossbar(const GpuConfig& config, const AddressSpace& space, CounterBanks& counters);

  // Call these in order of their numbers. A core belongs to the last group that was added.
  CoreTerminal& add_group(AddressMap map) { return groups_.emplace_back(*this, std::move(map)); }
  void add_core(MemoryLevel& port) { cores_.push_back({&port, static_cast<u32>(groups_.size() - 1)}); }
  MemoryTerminal& add_partition() { return partitions_.emplace_back(*this); }
  // For addresses that belong to other cards.
  void add_peer_cards(PeerCardPort& port) { peer_cards_ = &port; }
  u32 partitions() const { return map_.partitions; }

  // As MemoryLevel::warm.
  void warm(Request request);

  // Takes the messages that a terminal could not route itself.
  void collect(CoreTerminal& from);
  void collect(MemoryTerminal& from);

  // With a rate or with translation, messages wait here until all that could be ahead of them are known. The caller
  // says when that is.
  Time next_request() const;
  Time next_response() const;
  void carry_requests_before(Time end, Workers& workers);
  void carry_responses_before(Time end, Workers& workers);

  // What has been carried waits here. A partition takes its own on its thread.
  Mail<Message>& mail_to_partitions() { return to_partitions_; }
  void deliver_to_partition(u32 partition) const;
  // Hands the partitions' responses to the cores, or to their clusters' ports.
  void deliver_responses(Workers& workers);

 private:
  // Takes requests from the MMU, for the partitions or for the host.
  class Entry final : public MemoryLevel {
   public:
    Entry(Crossbar& crossbar, bool is_for_host) : crossbar_(crossbar), is_for_host_(is_for_host) {}

    void request(const Request& request, Time arrival) override;

   private:
    Crossbar& crossbar_;
    bool is_for_host_;
  };

  struct Core {
    MemoryLevel* port;
    u32 group;
  };

  struct alignas(64) Cluster {
    ClusterPort port;
    AddressMap map;
    Mail<Message>::Outbox& routed;
    EventQueue<Request, by_source> requests{};
    EventQueue<Request, by_line> responses{};
  };

  Mail<Message>& first_leg() { return turns_by_cluster_ ? to_clusters_ : to_partitions_; }
  // Runs the task at once for each number below `count` that is busy.
  template <class IsBusy, class Task>
  void for_each_busy(u32 count, Workers& workers, const IsBusy& is_busy, const Task& task);
  bool is_for_peer_card(const Request& request) const { return peer_cards_ != nullptr && peer_cards_->owns(request); }
  bool must_take_turn(const Request& request) const;
  AddressMap::Location locate(const Request& request);

  CounterBank& counters_;
  AddressMap map_;
  Cycles latency_;
  Ticks time_per_byte_;
  bool has_rate_;  // The crossbar itself, or the clusters' ports where pages are placed.
  bool turns_by_cluster_;
  PageTable* pages_;  // Null unless pages are placed.
  Link link_;
  std::vector<Cluster> clusters_;
  std::vector<u32> busy_;
  std::vector<Core> cores_;
  Mail<Message> to_partitions_, to_clusters_;
  Mail<Message> to_cores_;  // By group, or by cluster if they take turns there.
  Mail<Message>::Outbox& carried_ = to_partitions_.add_outbox();
  std::deque<CoreTerminal> groups_;
  std::deque<MemoryTerminal> partitions_;
  HostPort host_;
  PeerCardPort* peer_cards_ = nullptr;
  EventQueue<Request, by_source> requests_;
  EventQueue<Request, by_line> responses_;
  Entry from_mmu_{*this, false}, from_mmu_for_host_{*this, true};
  Mmu mmu_;
};

}  // namespace heddle
