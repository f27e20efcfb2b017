// Finds data races, lost updates and missing fences.
#pragma once

#include <memory>

#include "isa/check/idioms.hpp"
#include "isa/check/pieces.hpp"
#include "isa/check/shadow.hpp"

namespace heddle {

class RaceChecker {
 public:
  RaceChecker(Ordering& ordering, Findings& findings) : ordering_(ordering), findings_(findings) {}

  void begin_launch(const Kernel& kernel);
  void begin_block(const Block& block);
  void executing(const Warp& warp, const Instruction& instruction);
  void executed(const Warp& warp, const Instruction& instruction, std::span<const Piece> pieces);

 private:
  // A piece, as it meets one cell.
  struct Visit {
    const Piece& piece;
    Use use;
    Cell& cell;
  };

  void follow_results(const Warp& warp, const Instruction& instruction);
  bool may_be_narrow(const Instruction& instruction) const;
  void check(const Piece& piece, Shadow& shadow);
  void check_read(const Visit& visit);
  void check_atomic(const Visit& visit);
  void check_store(const Visit& visit, u32 value);
  void acquire(const Visit& visit);

  bool is_concurrent(const Visit& visit, const Use& other) const;
  bool is_allowed(const Visit& visit, const Use& other) const;
  bool is_update(const Visit& visit);
  void require_order(const Visit& visit, const Use& earlier);
  void keep(const Visit& visit, Uses& uses) const;
  void report(const Visit& visit, const Use& earlier, bool lacks_only_fence);

  Ordering& ordering_;
  Findings& findings_;
  std::unique_ptr<Idioms> idioms_;
  std::array<u8, kMaxLanes> changeable_{};  // The bytes of its word, for each lane of the latest atomic.
  Shadow global_;
  std::unordered_map<const Block*, Shadow> shared_;
  std::unordered_map<const Warp*, std::vector<u32>> awaited_;  // The registers that atomics in global memory will fill.
};

}  // namespace heddle
