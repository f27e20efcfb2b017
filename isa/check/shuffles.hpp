// Finds shuffles that read a lane which is not taking part. Correct code often does that and then drops the value, so
// the value is followed through the registers, and is a bug only if it reaches memory.
#pragma once

#include <optional>
#include <unordered_map>

#include "isa/check/findings.hpp"

namespace heddle {

class ShuffleChecker {
 public:
  explicit ShuffleChecker(Findings& findings) : findings_(findings) {}

  void begin_block(const Block& block) { blocks_[&block].assign(block.warps.size(), {}); }
  void executing(const Warp& warp, const Instruction& instruction);
  void executed(const Warp& warp, const Instruction& instruction);

 private:
  // The lanes of a register that have no defined value, and one shuffle that caused that.
  struct Undefined {
    Mask lanes = 0;
    const Instruction* shuffle = nullptr;
    u32 reader = 0, absent = 0;

    void add(const Undefined& other) {
      const Mask all = lanes | other.lanes;
      if (lanes == 0) *this = other;
      lanes = all;
    }
  };
  using Registers = std::unordered_map<u32, Undefined>;

  static Undefined undefined_in(const Registers& registers, const Operand& operand);
  static std::optional<Undefined> shuffled(const Warp& warp, const Instruction& instruction,
                                           const Registers& registers);
  void report(const Warp& warp, const Instruction& use, const Undefined& value);

  Findings& findings_;
  std::unordered_map<const Block*, std::vector<Registers>> blocks_;
  // These two are of the instruction that is executing. The second has a select's defined values.
  Undefined result_;
  std::vector<std::array<u32, kMaxLanes>> alternatives_;
};

}  // namespace heddle
