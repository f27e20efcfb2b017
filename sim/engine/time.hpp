// Events in order of time, and resources that are modelled by when they are next free.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

// Rates need not be whole numbers of cycles, so durations are counted in these fractions of one.
using Ticks = u64;
constexpr Ticks kTicksPerCycle = 1 << 16;

inline Ticks to_ticks(f64 cycles) { return std::llround(cycles * kTicksPerCycle); }

// A port, bus or pipeline that serves one thing at a time, in the order asked.
class Resource {
 public:
  // Returns the cycle in which the work starts.
  Cycles reserve(Cycles now, Ticks duration) {
    const Ticks start = std::max(free_, now * kTicksPerCycle);
    free_ = start + duration;
    return start / kTicksPerCycle;
  }

  Cycles free_at() const { return free_ / kTicksPerCycle; }

 private:
  Ticks free_ = 0;
};

// Events have a `time`. Those with the same time leave in the order in which they came. They are put in order only
// when read, as one thread delivers them between windows and many read them.
template <class Event>
class EventQueue {
 public:
  Cycles next_time() const { return next_time_; }
  const Event& front() {
    if (sorted_ != events_.size()) sort();
    return events_[first_];
  }
  std::span<const Event> before(Cycles end) {
    if (sorted_ != events_.size()) sort();
    const auto first = events_.begin() + first_;
    return {first, std::find_if(first, events_.end(), [&](const Event& event) { return event.time >= end; })};
  }

  void push(const Event& event) {
    events_.push_back(event);
    next_time_ = std::min(next_time_, event.time);
  }

  Event pop() {
    const Event event = front();
    if (2 * ++first_ >= sorted_) {
      events_.erase(events_.begin(), events_.begin() + first_);
      sorted_ -= std::exchange(first_, 0);
    }
    next_time_ = sorted_ == 0 ? kNever : events_[first_].time;
    return event;
  }

 private:
  // Most events are among the latest, so their place is sought from the back.
  void sort() {
    for (; sorted_ < events_.size(); ++sorted_) {
      const Event event = events_[sorted_];
      size_t place = sorted_;
      for (; place > first_ && events_[place - 1].time > event.time; --place) events_[place] = events_[place - 1];
      events_[place] = event;
    }
  }

  std::vector<Event> events_;
  size_t first_ = 0;
  size_t sorted_ = 0;
  Cycles next_time_ = kNever;
};

}  // namespace heddle
