#include "isa/check/undefined_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "isa/execute/cross_lane.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/execute/operands.hpp"

namespace heddle {
namespace {

// PTX's selp, SASS's SEL and FSEL, and AMD's v_cndmask.
bool is_select(const Instruction& instruction) {
  const auto has = [&](const char* name) { return instruction.text.find(name) != std::string::npos; };
  const std::vector<Operand>& sources = instruction.sources;
  return instruction.handler.lanes != nullptr && instruction.results.size() == 1 && sources.size() == 3 &&
         sources[2].format == Format::Lanes && sources[2].kind != Operand::Kind::Vector &&
         (has("selp") || has("SEL") || has("cndmask"));
}

}  // namespace

UndefinedValues::Undefined UndefinedValues::undefined_in(const Registers& registers, const Operand& operand) {
  Undefined all;
  for (u32 word = 0; operand.kind == Operand::Kind::Vector && word < operand.words; ++word) {
    if (const auto found = registers.find(operand.index + word); found != registers.end()) all.add(found->second);
  }
  return all;
}

const UndefinedValues::Origin* UndefinedValues::origin_at(Finding::Kind kind, const Instruction& instruction,
                                                          const std::function<std::string()>& describe) {
  const auto [entry, is_new] = origins_.try_emplace(&instruction, Origin{kind, &instruction, ""});
  if (is_new) entry->second.message = describe();
  return &entry->second;
}

std::optional<UndefinedValues::Undefined> UndefinedValues::shuffled(const Warp& warp, const Instruction& instruction,
                                                                    const Registers& registers) {
  const std::optional<ShuffleSources> sources = sources_of_shuffle(warp, instruction);
  if (!sources) return std::nullopt;
  Mask running = warp.exec() & warp.all_lanes();
  if (instruction.guard.kind != Operand::Kind::None) running &= read_mask(warp, instruction.guard);
  Mask present = running;
  for (const Path& path : warp.held) present |= warp.code[path.pc].wrapped == instruction.wrapped ? path.lanes : 0;
  const Undefined value = undefined_in(registers, sources->value);
  Undefined result;
  for (const u32 lane : Bits{running}) {
    const u32 source = sources->lanes[lane];
    const Mask members = instruction.wrapped == Handler{} ? present : read_lane(warp, instruction.sources.back(), lane);
    if (source == lane || (present & members & bit(source)) != 0) {
      if ((value.lanes & bit(source)) != 0) result.add({bit(lane), value.origin});
      continue;
    }
    result.add({bit(lane), origin_at(Finding::Kind::InactiveLane, instruction, [&] {
                  return fmt::format(
                      "{}: a shuffle reads an inactive lane\n  {} read lane {}, which took no part, at {}",
                      warp.block->launch->kernel->name, describe_thread(warp, lane), source, describe(instruction));
                })});
  }
  return result;
}

// The select is run on two marks in place of its values, which shows the side that each lane takes.
Mask UndefinedValues::lanes_that_choose_undefined(const Warp& warp, const Instruction& select,
                                                  const Registers& registers) {
  std::vector<u32> chosen(size_t{2} * kMaxLanes);
  Warp trial = warp;
  trial.vectors = chosen.data();
  trial.active = warp.all_lanes();
  Instruction marked = select;
  marked.results[0].index = 0;
  marked.results[0].modifiers = {};
  for (u64 side = 0; side < 2; ++side) {
    marked.sources[side] = Operand::immediate(side);
    marked.sources[side].format = select.sources[side].format;
  }
  marked.handler(trial, marked);
  Mask lanes = 0;
  for (u32 lane = 0; lane < warp.lanes(); ++lane)
    lanes |= undefined_in(registers, select.sources[chosen[lane] & 1]).lanes & bit(lane);
  return lanes;
}

void UndefinedValues::executing(const Warp& warp, const Instruction& instruction) {
  const Registers& registers = blocks_.at(warp.block).warps[warp.index];
  loaded_.clear();
  const std::optional<Undefined> pulled = shuffled(warp, instruction, registers);
  computed_ = pulled.value_or(Undefined{});
  if (pulled || registers.empty()) return;
  const size_t used = instruction.handler == store ? kFirstDataSource : instruction.sources.size();
  for (const Operand& source : std::span(instruction.sources).first(used))
    computed_.add(undefined_in(registers, source));
  if (computed_.lanes != 0 && is_select(instruction))
    computed_.lanes &= lanes_that_choose_undefined(warp, instruction, registers);
}

void UndefinedValues::read_uninitialised(const Piece& piece) {
  const Instruction& instruction = piece.instruction;
  const Origin* const origin = origin_at(Finding::Kind::UninitialisedRead, instruction, [&] {
    return fmt::format("{}: a read of uninitialised memory, at {}\n  {}", piece.kernel().name, piece.location(),
                       piece.act());
  });
  if (instruction.handler != load) {
    report(piece.warp, instruction, {bit(piece.lane), origin});
    return;
  }
  for (u32 at = 0; at < piece.bytes; at += instruction.memory.element_bytes)
    loaded_[(piece.first_byte + at) / instruction.memory.element_bytes].add({bit(piece.lane), origin});
}

void UndefinedValues::follow_access(const Piece& piece, BlockValues& values) {
  const auto& [warp, instruction, lane, address, first_byte, bytes] = piece;
  auto& [warps, shared_bytes] = values;
  for (u32 at = 0; at < bytes; ++at) {
    const size_t element = (first_byte + at) / instruction.memory.element_bytes;
    if (instruction.handler != store) {
      const auto found = piece.is_shared() ? shared_bytes.find(address + at) : shared_bytes.end();
      if (found != shared_bytes.end()) loaded_[element].add({bit(lane), found->second});
      continue;
    }
    if (piece.is_shared()) shared_bytes.erase(address + at);
    const Undefined value = undefined_in(warps[warp.index], instruction.sources[kFirstDataSource + element]);
    if ((value.lanes & bit(lane)) == 0) continue;
    if (piece.is_shared()) {
      shared_bytes[address + at] = value.origin;
    } else if (!piece.is_local() || value.origin->kind == Finding::Kind::UninitialisedRead) {
      report(warp, instruction, {bit(lane), value.origin});
      return;
    }
  }
}

void UndefinedValues::executed(const Warp& warp, const Instruction& instruction, std::span<const Piece> pieces) {
  BlockValues& values = blocks_.at(warp.block);
  Registers& registers = values.warps[warp.index];
  if (registers.empty() && values.shared_bytes.empty() && computed_.lanes == 0 && loaded_.empty()) return;
  // A lane that is held for the others tries the instruction again.
  const auto is_held_here = [&](const Path& path) {
    return &warp.code[path.pc] == &instruction && (path.lanes & warp.active) != 0;
  };
  if (std::ranges::any_of(warp.held, is_held_here)) return;
  for (const Piece& piece : pieces) follow_access(piece, values);

  // A comparison is where the trail ends. After a shuffle, correct code compares first and asks if it may afterwards.
  computed_.lanes &= warp.active;
  const bool decides = !instruction.results.empty() && instruction.results[0].kind == Operand::Kind::Scalar;
  if (computed_.lanes != 0 &&
      (!pieces.empty() || (decides && computed_.origin->kind == Finding::Kind::UninitialisedRead)))
    report(warp, instruction, std::exchange(computed_, {}));

  for (size_t at = 0; at < instruction.results.size(); ++at) {
    const Operand& result = instruction.results[at];
    if (result.kind != Operand::Kind::Vector) continue;
    const Undefined value = loaded_.contains(at) ? loaded_.at(at) : computed_;
    for (u32 index = result.index; index < result.index + result.words; ++index) {
      Undefined& own = registers[index];
      own.lanes &= ~warp.active;
      own.add(value);
      if (own.lanes == 0) registers.erase(index);
    }
  }
}

void UndefinedValues::report(const Warp& warp, const Instruction& use, const Undefined& value) {
  const auto& [kind, instruction, message] = *value.origin;
  findings_.add(kind, *instruction, *instruction, [&] {
    if (&use == instruction) return message;
    return fmt::format("{}\n  and {} used such a value at {}", message, describe_thread(warp, lowest_bit(value.lanes)),
                       describe(use));
  });
}

}  // namespace heddle
