// Records that are referred to by number, and reused without allocating.
#pragma once

#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

template <class T>
class Pool {
 public:
  u32 next_number() const { return free_.empty() ? records_.size() : free_.back(); }

  u32 add(const T& record) {
    if (free_.empty()) {
      records_.push_back(record);
      return records_.size() - 1;
    }
    const u32 number = free_.back();
    free_.pop_back();
    records_[number] = record;
    return number;
  }

  T take(u32 number) {
    free_.push_back(number);
    return records_[number];
  }

  T& operator[](u32 number) { return records_[number]; }

 private:
  std::vector<T> records_;
  std::vector<u32> free_;
};

}  // namespace heddle
