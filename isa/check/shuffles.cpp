#include "isa/check/shuffles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/execute/cross_lane.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/execute/operands.hpp"

namespace heddle {

ShuffleChecker::Undefined ShuffleChecker::undefined_in(const Registers& registers, const Operand& operand) {
  Undefined all;
  for (u32 word = 0; operand.kind == Operand::Kind::Vector && word < operand.words; ++word) {
    if (const auto found = registers.find(operand.index + word); found != registers.end()) all.add(found->second);
  }
  return all;
}

std::optional<ShuffleChecker::Undefined> ShuffleChecker::shuffled(const Warp& warp, const Instruction& instruction,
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
    if (source != lane && (present & members & bit(source)) == 0) {
      result.add({bit(lane), &instruction, lane, source});
    } else if ((value.lanes & bit(source)) != 0) {
      result.add({bit(lane), value.shuffle, value.reader, value.absent});
    }
  }
  return result;
}

void ShuffleChecker::executing(const Warp& warp, const Instruction& instruction) {
  const Registers& registers = blocks_.at(warp.block)[warp.index];
  result_ = {};
  alternatives_.clear();
  if (const std::optional<Undefined> result = shuffled(warp, instruction, registers)) {
    result_ = *result;
    return;
  }
  if (registers.empty()) return;
  for (const Operand& source : instruction.sources) result_.add(undefined_in(registers, source));
  if (result_.lanes == 0 || std::ranges::count(instruction.sources, Format::Lanes, &Operand::format) == 0) return;
  for (const Operand& source : instruction.sources) {
    if (source.format == Format::Lanes) continue;
    const Mask undefined = undefined_in(registers, source).lanes;
    // The undefined value itself must not pass for one of these.
    std::array<u32, kMaxLanes>& values = alternatives_.emplace_back();
    for (const u32 lane : Bits{result_.lanes})
      values[lane] = read_lane(warp, source, lane) ^ ((undefined & bit(lane)) != 0 ? 0x5a5a5a5a : 0);
  }
}

void ShuffleChecker::executed(const Warp& warp, const Instruction& instruction) {
  Registers& registers = blocks_.at(warp.block)[warp.index];
  if (registers.empty() && result_.lanes == 0) return;
  // A lane that is held for the others tries the instruction again.
  const auto is_held_here = [&](const Path& path) {
    return &warp.code[path.pc] == &instruction && (path.lanes & warp.active) != 0;
  };
  if (std::ranges::any_of(warp.held, is_held_here)) return;
  result_.lanes &= warp.active;
  const Access& access = warp.port->access;
  if (instruction.handler == store || instruction.handler == atomic) {
    // Local memory holds spilled registers.
    result_.lanes &= access.global | access.shared;
    if (result_.lanes != 0) report(warp, instruction, result_);
    result_ = {};
  }
  for (const Operand& result : instruction.results) {
    if (result.kind != Operand::Kind::Vector) continue;
    for (const u32 lane : Bits{result_.lanes}) {
      const auto was_chosen = [&](const auto& values) { return values[lane] == warp.row(result.index)[lane]; };
      if (std::ranges::any_of(alternatives_, was_chosen)) result_.lanes &= ~bit(lane);
    }
    for (u32 index = result.index; index < result.index + result.words; ++index) {
      Undefined& own = registers[index];
      own.lanes &= ~warp.active;
      own.add(result_);
      if (own.lanes == 0) registers.erase(index);
    }
  }
}

void ShuffleChecker::report(const Warp& warp, const Instruction& use, const Undefined& value) {
  findings_.add(Finding::Kind::InactiveLane, *value.shuffle, *value.shuffle, [&] {
    return fmt::format(
        "{}: a shuffle reads an inactive lane\n  {} read lane {}, which took no part, at {}\n  and {} stored what came "
        "of such a value at {}",
        warp.block->launch->kernel->name, describe_thread(warp, value.reader), value.absent, describe(*value.shuffle),
        describe_thread(warp, lowest_bit(value.lanes)), describe(use));
  });
}

}  // namespace heddle
