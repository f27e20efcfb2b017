#include "isa/check/races.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/execute/memory_ops.hpp"
#include "isa/execute/narrow_atomics.hpp"
#include "isa/execute/operands.hpp"
#include "isa/execute/print.hpp"
#include "isa/semantics/atomic.hpp"
#include "isa/semantics/integer.hpp"

namespace heddle {
namespace {

using Order = Ordering::Order;

constexpr u32 kEveryByte = 0xf;

// `size` bytes of what a lane stores.
u32 stored_bytes(const Warp& warp, const Instruction& instruction, u32 lane, u32 first, u32 size) {
  const u32 element_bytes = instruction.memory.element_bytes;
  u32 value = 0;
  for (u32 at = first; at < first + size; at += element_bytes) {
    const u64 element = read_lane(warp, instruction.sources[kFirstDataSource + at / element_bytes], lane);
    value |= (element >> at % element_bytes * 8 & low_bits(8 * std::min(size, element_bytes))) << (at - first) * 8;
  }
  return value;
}

bool is_extreme(const Instruction& update) {
  constexpr std::array kExtremes = {combine_with<minimum<i32>>, combine_with<minimum<u32>>, combine_with<minimum<i64>>,
                                    combine_with<minimum<u64>>, combine_with<maximum<i32>>, combine_with<maximum<u32>>,
                                    combine_with<maximum<i64>>, combine_with<maximum<u64>>};
  return std::ranges::count(kExtremes, update.memory.combine) != 0;
}

// Threads that claim global words with atomics, or move them only one way, commonly look first. Either value that they
// see will do.
bool looks_at_claim(const Instruction& look, const Instruction& claim) {
  return (look.handler == load || look.handler == load_scalars) && claim.handler == atomic &&
         claim.memory.space != Space::Shared && (!claim.results.empty() || (&look < &claim && is_extreme(claim)));
}

bool is_in_call_buffer(const Warp& warp, Address address) {
  const Allocation* const allocation = warp.port->memory.find(address);
  return allocation != nullptr && allocation->name == kCallBufferName;
}

u32 bit_of_warp(const Use& use) { return 1U << use.warp % 32; }

}  // namespace

void RaceChecker::begin_launch(const Kernel& kernel) {
  global_ = {};
  idioms_ = std::make_unique<Idioms>(kernel);
}

void RaceChecker::begin_block(const Block& block) {
  shared_[&block] = {};
  for (const Warp& warp : block.warps) awaited_.erase(&warp);
}

// Atomics in global memory take effect some time after they are seen here, and not in that order. So where a warp uses
// the result of one, it may have followed any that has been seen.
void RaceChecker::follow_results(const Warp& warp, const Instruction& instruction) {
  if (const auto found = awaited_.find(&warp); found != awaited_.end() && warp.status != Warp::Status::AwaitingCommit) {
    const auto is_read = [&](u32 index) {
      return std::ranges::any_of(instruction.sources, [&](const Operand& source) {
        return source.kind == Operand::Kind::Vector && index - source.index < source.words;
      });
    };
    if (std::erase_if(found->second, is_read) != 0) ordering_.acquire(warp, ordering_.now() - 1);
    if (found->second.empty()) awaited_.erase(found);
  }
  if (instruction.handler != atomic || warp.port->access.global == 0 || instruction.results.empty()) return;
  std::vector<u32>& registers = awaited_[&warp];
  if (std::ranges::count(registers, instruction.results[0].index) == 0)
    registers.push_back(instruction.results[0].index);
}

// An atomic of 8 or 16 bits may be made of a guess and an atomic of the word around it, and does not race with its
// neighbours in that word. So where a kernel has narrow accesses, an atomic uses only the bytes that it could change.
bool RaceChecker::may_be_narrow(const Instruction& instruction) const {
  return idioms_->has_narrow_accesses && instruction.handler == atomic && instruction.memory.bytes() == 4;
}

// An atomic's result may replace its sources.
void RaceChecker::executing(const Warp& warp, const Instruction& instruction) {
  if (!may_be_narrow(instruction)) return;
  for (const u32 lane : Bits{warp.exec() & warp.all_lanes()})
    changeable_[lane] = changeable_bytes(warp, instruction, lane);
}

// What a cluster's other blocks write to shared memory is not followed.
void RaceChecker::executed(const Warp& warp, const Instruction& instruction, std::span<const Piece> pieces) {
  follow_results(warp, instruction);
  if (pieces.empty()) return;
  for (const Piece& piece : pieces) {
    if (piece.is_shared()) {
      if (warp.block->cluster == nullptr) check(piece, shared_.at(warp.block));
    } else if (!piece.is_local() && !is_in_call_buffer(warp, piece.address)) {
      check(piece, global_);
    }
  }
  // Any store may be the one that a polling load waits for.
  const bool may_signal = idioms_->has_polling_loads || idioms_->at(&instruction - warp.code).synchronises;
  if (may_signal && warp.port->access.kind != Access::Kind::Load) ordering_.publish(warp);
}

void RaceChecker::check(const Piece& piece, Shadow& shadow) {
  const Warp& warp = piece.warp;
  const Instruction& instruction = piece.instruction;
  const Access::Kind kind = warp.port->access.kind;
  Use use{static_cast<u32>(number_in_grid(warp)), ordering_.now()};
  use.pc = &instruction - warp.code;
  use.lane = piece.lane;
  use.exists = 1;
  use.writes = kind != Access::Kind::Load ? 1 : 0;
  const u32 used = may_be_narrow(instruction) ? changeable_[piece.lane] : kEveryByte;
  shadow.for_each(piece.address, piece.bytes, used != kEveryByte && used != 0, [&](Cell& cell, u32 offset, u32 size) {
    const Visit visit{piece, use, cell};
    if (used != kEveryByte && (used & bit(offset)) == 0) {
      acquire(visit);
    } else if (kind == Access::Kind::Load) {
      check_read(visit);
    } else if (kind == Access::Kind::Atomic) {
      check_atomic(visit);
    } else {
      // A store of another kind, such as of a matrix, is taken to change what is there.
      check_store(visit, instruction.handler == store
                             ? stored_bytes(warp, instruction, piece.lane, piece.first_byte + offset, size)
                             : cell.value + 1);
    }
  });
}

// Learns the past of whoever left the value that was read.
void RaceChecker::acquire(const Visit& visit) {
  const auto& [piece, use, cell] = visit;
  const Idioms::Purpose& purpose = idioms_->at(use.pc);
  if (!purpose.synchronises || piece.instruction.results.empty()) return;
  for (const Use& other : cell.atomics) {
    if (other.exists != 0) ordering_.acquire(piece.warp, other.time);
  }
  if (cell.store.exists != 0 && (purpose.polls || idioms_->at(cell.store.pc).synchronises))
    ordering_.acquire(piece.warp, cell.store.time);
}

void RaceChecker::check_read(const Visit& visit) {
  const auto& [piece, use, cell] = visit;
  if ((cell.repeaters & bit_of_warp(use)) == 0) require_order(visit, cell.store);
  for (const Use& other : cell.atomics) require_order(visit, other);
  acquire(visit);
  keep(visit, cell.reads);
}

void RaceChecker::check_atomic(const Visit& visit) {
  Cell& cell = visit.cell;
  // A thread may reset a word and then signal through that word itself, but within a block that is a missing barrier.
  const Block& block = *visit.piece.warp.block;
  if (cell.store.warp / block.warps.size() != block.number) acquire(visit);
  if ((cell.repeaters & bit_of_warp(visit.use)) == 0) require_order(visit, cell.store);
  for (const Use& other : cell.reads) require_order(visit, other);
  acquire(visit);
  keep(visit, cell.atomics);
}

void RaceChecker::check_store(const Visit& visit, u32 value) {
  const auto& [piece, use, cell] = visit;
  const Access& access = piece.warp.port->access;
  const Use& last = cell.store;
  const bool lanes_collide = last.exists != 0 && last.warp == use.warp && last.pc == use.pc && last.lane < use.lane &&
                             ((access.global | access.shared) & bit(last.lane)) != 0 &&
                             access.addresses[last.lane] == access.addresses[use.lane];
  const bool is_beside_last =
      lanes_collide || (last.exists != 0 && ordering_.order_of(last.moment(), piece.warp, piece.lane) != Order::Before);
  // Stores of one value leave the same whichever comes last, unless each thread meant to add its own part.
  if (is_beside_last && cell.value == value && cell.atomics[0].exists == 0) {
    if (is_update(visit)) report(visit, last, false);
    cell.repeaters |= bit_of_warp(use);
    keep(visit, cell.reads);
    return;
  }
  if (lanes_collide) {
    report(visit, last, false);
  } else {
    require_order(visit, last);
  }
  for (const Use& other : cell.reads) {
    if (other.writes == 0 || cell.value != value) require_order(visit, other);
  }
  for (const Use& other : cell.atomics) require_order(visit, other);
  cell.store = use;
  cell.value = value;
  cell.repeaters = 0;
  cell.atomics = {};
}

bool RaceChecker::is_concurrent(const Visit& visit, const Use& other) const {
  return other.exists != 0 &&
         ordering_.order_of(other.moment(), visit.piece.warp, visit.piece.lane) == Order::Concurrent;
}

// Whether the two are meant to meet.
bool RaceChecker::is_allowed(const Visit& visit, const Use& other) const {
  const Instruction& first = visit.piece.warp.code[other.pc];
  const Instruction& second = visit.piece.instruction;
  const Idioms::Purpose& of_first = idioms_->at(other.pc);
  const Idioms::Purpose& of_second = idioms_->at(visit.use.pc);
  // If the narrow access is to the atomic's own bytes, the swap that follows the guess shows the race.
  if ((of_first.guesses && visit.piece.bytes < 4) || (of_second.guesses && first.memory.bytes() < 4)) return true;
  return (of_first.synchronises && of_second.synchronises) || of_first.polls || of_second.polls ||
         looks_at_claim(first, second) || looks_at_claim(second, first);
}

// Whether the warp stores something that it has worked out from what was there.
bool RaceChecker::is_update(const Visit& visit) {
  return visit.piece.instruction.handler == store && std::ranges::any_of(visit.cell.reads, [&](const Use& read) {
           return read.exists != 0 && read.writes == 0 && read.warp == visit.use.warp &&
                  idioms_->updates(read.pc, visit.use.pc);
         });
}

void RaceChecker::require_order(const Visit& visit, const Use& earlier) {
  if (earlier.exists == 0) return;
  const Order order = ordering_.order_of(earlier.moment(), visit.piece.warp, visit.piece.lane);
  if (order == Order::Before || is_allowed(visit, earlier)) return;
  // A load or an atomic is over when it gives its value, but a store may still be on its way.
  const bool is_store = earlier.writes != 0 && visit.piece.warp.code[earlier.pc].handler == store;
  if (order == Order::Concurrent || is_store) report(visit, earlier, order == Order::Unfenced);
}

// Replaces a use that this one follows. Otherwise it keeps two warps' uses rather than two lanes'.
void RaceChecker::keep(const Visit& visit, Uses& uses) const {
  if (!is_concurrent(visit, uses[0])) {
    uses[0] = visit.use;
  } else if (uses[0].warp != visit.use.warp || uses[1].warp == visit.use.warp || !is_concurrent(visit, uses[1])) {
    uses[1] = visit.use;
  }
}

void RaceChecker::report(const Visit& visit, const Use& earlier, bool lacks_only_fence) {
  const Piece& piece = visit.piece;
  const Instruction& other = piece.warp.code[earlier.pc];
  const Finding::Kind race = piece.is_shared() ? Finding::Kind::SharedRace : Finding::Kind::GlobalRace;
  findings_.add(lacks_only_fence ? Finding::Kind::MissingFence : race, other, piece.instruction, [&] {
    const bool is_same_read = visit.cell.reads[0].pc == visit.cell.reads[1].pc;
    const char* what = "a data race on";
    const char* advice = "";
    if (lacks_only_fence) {
      what = "a missing fence for";
      advice = "\n  the writer needs a __threadfence() before it signals to the other block";
    } else if (is_update(visit) && (earlier.writes != 0 ? earlier.pc == visit.use.pc : is_same_read)) {
      what = "a data race, which loses an update, on";
      advice = "\n  threads that read, change and write one value need an atomic, such as atomicAdd";
    } else if (earlier.warp == visit.use.warp && earlier.pc != visit.use.pc && other.handler != atomic &&
               piece.instruction.handler != atomic) {
      advice = "\n  the lanes of a warp do not run in lockstep on this GPU, so they need a __syncwarp() in between";
    }
    return fmt::format("{}: {} {}\n  {} {} it at {}\n  {}{}", piece.kernel().name, what, piece.location(),
                       describe_thread(*piece.warp.block->launch, earlier.warp, earlier.lane),
                       earlier.writes != 0 ? "wrote" : "read", describe(other), piece.act(), advice);
  });
}

}  // namespace heddle
