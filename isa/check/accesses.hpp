// Finds reads of what was never written, accesses outside a shared array, and misaligned ones.
#pragma once

#include <unordered_map>

#include "isa/check/undefined_values.hpp"

namespace heddle {

class AccessChecker {
 public:
  AccessChecker(UndefinedValues& undefined, Findings& findings) : undefined_(undefined), findings_(findings) {}

  // Other global memory counts as written by the host.
  void set_written(const Allocation& allocation, bool is_written);
  void note_written(const Allocation& allocation, Address address, u64 bytes);

  void begin_block(const Block& block);
  void executed(const Warp& warp, std::span<const Piece> pieces);
  // This much can be said of an instruction that faulted, too.
  void check_addresses(const Warp& warp, const Instruction& instruction);

 private:
  struct BlockMemory {
    std::vector<bool> shared_written, local_written;
  };

  void check_written(const Piece& piece, BlockMemory& memory);
  void check_array(const Piece& piece);

  UndefinedValues& undefined_;
  Findings& findings_;
  std::unordered_map<const Block*, BlockMemory> blocks_;
  std::unordered_map<const Allocation*, std::vector<bool>> global_written_;
};

}  // namespace heddle
