// Messages between parts that run on different host threads. Senders post at the same time, each to its own outbox.
// Then receivers read at the same time, each its own messages. Only `gather` and `clear` come between, and they take no
// time for each message.
#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

template <class Message>
class Mail {
  class Receivers {
   public:
    explicit Receivers(u32 count) : words_(divide_up(count, 64U)) {}

    bool has(u32 receiver) const { return (words_[receiver / 64] >> receiver % 64 & 1) != 0; }
    void add(u32 receiver) { words_[receiver / 64] |= u64{1} << receiver % 64; }
    void add(const Receivers& others) {
      for (size_t at = 0; at < words_.size(); ++at) words_[at] |= others.words_[at];
    }
    void clear() { std::ranges::fill(words_, 0); }

   private:
    std::vector<u64> words_;
  };

 public:
  class alignas(64) Outbox {
   public:
    explicit Outbox(u32 receivers) : receivers_(receivers), chains_(receivers) {}

    void post(u32 receiver, const Message& message) {
      const u32 position = letters_.size();
      Chain& chain = chains_[receiver];
      (receivers_.has(receiver) ? letters_[chain.last].next : chain.first) = position;
      chain.last = position;
      receivers_.add(receiver);
      letters_.push_back({message, kEnd});
    }

   private:
    friend class Mail;

    static constexpr u32 kEnd = ~u32{0};
    struct Letter {
      Message message;
      u32 next;  // For the same receiver.
    };
    struct Chain {
      u32 first = kEnd, last = kEnd;
    };

    std::vector<Letter> letters_;
    Receivers receivers_;
    std::vector<Chain> chains_;  // Only those of `receivers_` mean anything.
  };

  explicit Mail(u32 receivers) : count_(receivers), receivers_(receivers) {}

  Outbox& add_outbox() { return outboxes_.emplace_back(count_); }

  // Says whether anything was posted.
  bool gather() {
    for (Outbox& outbox : outboxes_) {
      if (outbox.letters_.empty()) continue;
      gathered_.push_back(&outbox);
      receivers_.add(outbox.receivers_);
    }
    return !gathered_.empty();
  }

  bool is_waiting_for(u32 receiver) const { return receivers_.has(receiver); }

  // Outbox after outbox, and each one's in the order in which they were posted.
  template <class Take>
  void read(u32 receiver, const Take& take) const {
    for (const Outbox* outbox : gathered_) {
      if (!outbox->receivers_.has(receiver)) continue;
      for (u32 at = outbox->chains_[receiver].first; at != Outbox::kEnd; at = outbox->letters_[at].next)
        take(outbox->letters_[at].message);
    }
  }

  void clear() {
    for (Outbox* outbox : gathered_) {
      outbox->letters_.clear();
      outbox->receivers_.clear();
    }
    gathered_.clear();
    receivers_.clear();
  }

 private:
  u32 count_;
  std::deque<Outbox> outboxes_;
  std::vector<Outbox*> gathered_;
  Receivers receivers_;
};

}  // namespace heddle
