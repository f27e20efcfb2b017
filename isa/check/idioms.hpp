// What a kernel's code shows of the purpose of its memory instructions.
#pragma once

#include <map>
#include <span>

#include "isa/program/kernel.hpp"

namespace heddle {

class Idioms {
 public:
  struct Purpose {
    bool synchronises = false;  // It is an atomic, or a read that goes with one.
    bool polls = false;         // It is a read that waits for another thread's store.
    bool guesses = false;       // It loads the word that a compare-and-swap will expect.
  };

  explicit Idioms(const Kernel& kernel);

  const Purpose& at(u32 pc) const { return purposes_[pc]; }
  // Whether the store's value is computed from the load's.
  bool updates(u32 load_pc, u32 store_pc);

  bool has_narrow_accesses = false;
  bool has_polling_loads = false;

 private:
  std::span<const Instruction> code_;
  std::vector<Purpose> purposes_;
  std::map<std::pair<u32, u32>, bool> updates_;
};

}  // namespace heddle
