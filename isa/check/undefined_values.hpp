// Follows values that come from uninitialised memory, or from a shuffle of a lane that is not taking part. Correct code
// often reads such a value and then drops it. So it is followed through registers and shared memory, and is a bug only
// where it has an effect.
#pragma once

#include <optional>
#include <unordered_map>

#include "isa/check/pieces.hpp"

namespace heddle {

class UndefinedValues {
 public:
  explicit UndefinedValues(Findings& findings) : findings_(findings) {}

  void begin_block(const Block& block) { blocks_[&block] = {std::vector<Registers>(block.warps.size()), {}}; }
  void executing(const Warp& warp, const Instruction& instruction);
  // Call this between the other two.
  void read_uninitialised(const Piece& piece);
  void executed(const Warp& warp, const Instruction& instruction, std::span<const Piece> pieces);

 private:
  // An instruction that has given undefined values, and the first time that it did.
  struct Origin {
    Finding::Kind kind;
    const Instruction* instruction;
    std::string message;
  };
  // The lanes of a register that have no defined value, and one cause of that.
  struct Undefined {
    Mask lanes = 0;
    const Origin* origin = nullptr;

    void add(const Undefined& other) { *this = {lanes | other.lanes, lanes != 0 ? origin : other.origin}; }
  };
  using Registers = std::unordered_map<u32, Undefined>;
  struct BlockValues {
    std::vector<Registers> warps;
    std::unordered_map<Address, const Origin*> shared_bytes;
  };

  static Undefined undefined_in(const Registers& registers, const Operand& operand);
  const Origin* origin_at(Finding::Kind kind, const Instruction& instruction,
                          const std::function<std::string()>& describe);
  std::optional<Undefined> shuffled(const Warp& warp, const Instruction& instruction, const Registers& registers);
  static Mask lanes_that_choose_undefined(const Warp& warp, const Instruction& select, const Registers& registers);
  void follow_access(const Piece& piece, BlockValues& values);
  void report(const Warp& warp, const Instruction& use, const Undefined& value);

  Findings& findings_;
  std::unordered_map<const Instruction*, Origin> origins_;
  std::unordered_map<const Block*, BlockValues> blocks_;
  // These are of the instruction that is executing.
  Undefined computed_;
  std::map<size_t, Undefined> loaded_;  // By element.
};

}  // namespace heddle
