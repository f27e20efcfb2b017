// One or more cards, with the streams, copy engines and links that feed them. This is the one way to run anything:
// launch files, whole programs, studies and Python all come here. It chooses how each launch is simulated, keeps the
// results, and says what the user should be warned of.
#pragma once

#include <memory>

#include "sim/system/run_log.hpp"
#include "sim/system/schedule.hpp"

namespace heddle {

class Checker;

class RepeatedLaunches;

enum class Mode : u8 { Timing, Sampled, Functional };
// From "timing", "sampled" or "functional".
Mode mode_named(const std::string& name);

struct SystemOptions {
  Mode mode = Mode::Timing;
  HostOptions host{};
  Cycles max_cycles = kNever;
  bool checks = false;                   // A Checker watches each launch, which must not be timed.
  bool has_host_program = false;         // If so, each launch costs the host dispatch.host_overhead_us.
  bool has_cold_caches = false;          // Each timed launch finds them empty, and has its card to itself.
  bool copies_need_peer_access = false;  // Or else a copy between cards leaves their link unused, as in CUDA.
  bool allows_stray_loads = false;       // A load just outside a buffer gives zero and a warning.
};

// What a system tells its client. Only `warn` is needed.
struct SystemHooks {
  Warn warn;
  std::function<void(const std::string& kernel, f64 fraction_done)> progress{};
  std::function<void()> work_added{};
  std::function<void()> launch_ended{};
  std::function<void(const std::exception&)> faulted{};
  HostThreads* threads = nullptr;
};

struct LaunchRequest {
  Launch launch;
  bool may_be_timed = true;  // If not, it runs without timing whatever the mode.
  bool needs_output = true;  // If not, sampling need not run the blocks that it leaves out.
  // Called as it starts, to attach a profile or an observer.
  std::function<void(size_t number, bool is_timed, const Launch&, LaunchOptions&)> starting{};
  std::vector<std::shared_ptr<void>> owners{};  // Kept until it has ended.
};

// One end of a copy.
struct CopyEnd {
  enum class Home : u8 { Pageable, Pinned, Managed, Device };

  std::byte* data = nullptr;
  Home home = Home::Pageable;
  Address address = 0;  // On the GPU, if it has one.
  u64 row_bytes = 0, slice_bytes = 0;
  std::shared_ptr<void> owner{};  // Kept until the copy has ended.
  u32 card = kEveryCard;          // Or else it is on the card of whichever stream uses it.

  bool is_on_host() const { return home <= Home::Pinned; }
};

// Bytes, rows and slices.
using Extent = std::array<u64, 3>;
// From the first byte to the last.
u64 reach_of(const Extent& extent, u64 row_bytes, u64 slice_bytes);

class System {
 public:
  System(const GpuConfig& of_config, const SystemOptions& options, SystemHooks hooks);
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  // Any card's finds every allocation.
  DeviceMemory& memory(u32 card = 0) { return cards[card].memory(); }
  ManagedMemory& managed() { return cards.front().managed(); }
  DeviceHeap& heap(u32 card) { return *heaps_[card]; }
  bool are_linked(u32 first, u32 second) const;

  // Throws an InputError if the GPU cannot run the launch, and warns if it will not run as was asked.
  LaunchResult admit(const Launch& launch) const;
  // These put an operation in a stream. Nothing is simulated until the schedule is waited for.
  Op launch(LaunchRequest request, const Turn& turn);
  // Costs the host what a launch does, unless it is in a graph. A whole graph is one such operation, and its nodes.
  Op submit(Operation operation, const Turn& turn);
  // In copies.cpp.
  Op copy(const CopyEnd& to, const CopyEnd& from, const Extent& extent, const Turn& turn);
  Op fill(const CopyEnd& to, std::span<const std::byte> pattern, const Extent& extent, const Turn& turn);
  // Takes the time of a copy, and changes nothing.
  Op migrate(Work work, u64 bytes, const Turn& turn);
  // The same, from another card to the turn's.
  Op migrate_from(u32 card, u64 bytes, const Turn& turn);

  // Managed memory, to a card or with kEveryCard to the host. Only the pages that are elsewhere take time.
  Op prefetch(Address start, u64 bytes, u32 card, const Turn& turn);

  // Launches on the first card and waits. Throws what the launch failed with.
  void run(LaunchRequest request);
  // Waits for everything, and throws likewise.
  void wait();
  // As the program ends, runs what is left unless that would touch the program, and completes the log.
  void finish();
  // Only completes the log.
  void note_links();

  std::deque<Device> cards;
  const GpuConfig& config;
  Schedule schedule;
  RunLog log;
  std::shared_ptr<Checker> checker;  // Null unless the options ask for checks.

 private:
  Cycles begin_launch(Operation& op, const LaunchRequest& request, size_t number, const Turn& turn);
  LaunchResult run_at_once(Device& card, Mode mode, const Launch& launch, const LaunchOptions& options,
                           bool needs_output);
  // Takes back the managed pages that the program has touched, and charges it for that.
  void follow_host();
  void end_launch(size_t number, LaunchResult result);
  Operation transfer(const Span& span, u32 passes, bool is_pageable, const std::function<void()>& effect);
  Operation transfer_to_peer(const Span& span, const std::function<void()>& effect);
  void note_written(const CopyEnd& end, const Extent& extent, u32 card);

  SystemOptions options_;
  SystemHooks hooks_;
  std::map<u64, size_t> numbers_;                            // Of the launches on the cards, by tag.
  std::vector<std::shared_ptr<DeviceHeap>> heaps_;           // By card.
  std::vector<std::shared_ptr<RepeatedLaunches>> samplers_;  // By card.
  std::shared_ptr<StrayLoads> stray_loads_;
  std::exception_ptr fault_;
  bool has_untaken_touches_ = false;  // Of managed memory, by timed launches.
};

}  // namespace heddle
