#include "isa/execute/gang_memory.hpp"

#include <algorithm>
#include <utility>

#include "isa/execute/cluster.hpp"
#include "isa/execute/gang.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/execute/touches.hpp"
#include "isa/semantics/bits.hpp"

namespace heddle {
namespace {

constexpr size_t kEight = 8;

using FourWords [[gnu::vector_size(16)]] = u32;

bool is_private(Space space) { return space == Space::Shared || space == Space::Local; }

using Eights = AddressSurvey::Eights;
using Groups = std::span<const LaneGroup>;

template <class Visit>
void for_each_eight(const Visit& visit) {
#pragma GCC unroll 4
  for (size_t first = 0; first < kGroupLanes; first += kEight) visit(first);
}

using Offsets = std::array<u32, kGroupLanes>;

template <class T>
u32 read_as(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// With memcpy, GCC may store a vector that it has just put together a byte at a time.
using EightInMemory [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = u32;

void copy_eight(void* into, const void* from) {
  *static_cast<EightInMemory*>(into) = *static_cast<const EightInMemory*>(from);
}

template <class T>
void gather(const std::byte* from, const Offsets& offsets, u32 active, u32* into) {
  const auto of = [&](size_t lane) { return read_as<T>(from + offsets[lane]); };
  if (active != ~0U) {
    for (const u32 lane : Bits{active}) into[lane] = of(lane);
    return;
  }
  for (size_t at = 0; at < kGroupLanes; at += kEight) {
    const EightWords words = {of(at),     of(at + 1), of(at + 2), of(at + 3),
                              of(at + 4), of(at + 5), of(at + 6), of(at + 7)};
    copy_eight(into + at, &words);
  }
}

// Four words from each lane's address, to four rows.
void gather_fours(const std::byte* from, const Offsets& offsets, const std::array<u32*, 4>& into) {
  for (size_t first = 0; first < kGroupLanes; first += kEight) {
    std::array<EightWords, 4> lanes;
#pragma GCC unroll 4
    for (size_t at = 0; at < lanes.size(); ++at) {
      FourWords low;
      FourWords high;
      std::memcpy(&low, from + offsets[first + at], sizeof low);
      std::memcpy(&high, from + offsets[first + at + 4], sizeof high);
      lanes[at] = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
    }
    for (size_t round = 0; round < 2; ++round) {
      lanes = {__builtin_shufflevector(lanes[0], lanes[2], 0, 8, 1, 9, 4, 12, 5, 13),
               __builtin_shufflevector(lanes[0], lanes[2], 2, 10, 3, 11, 6, 14, 7, 15),
               __builtin_shufflevector(lanes[1], lanes[3], 0, 8, 1, 9, 4, 12, 5, 13),
               __builtin_shufflevector(lanes[1], lanes[3], 2, 10, 3, 11, 6, 14, 7, 15)};
    }
#pragma GCC unroll 4
    for (size_t at = 0; at < lanes.size(); ++at) copy_eight(into[at] + first, &lanes[at]);
  }
}

template <class T>
void scatter(std::byte* into, const Offsets& offsets, u32 active, const u32* from) {
  const auto put = [&](size_t lane) { std::memcpy(into + offsets[lane], from + lane, sizeof(T)); };
  if (active != ~0U) {
    for (const u32 lane : Bits{active}) put(lane);
    return;
  }
#pragma GCC unroll 8
  for (size_t lane = 0; lane < kGroupLanes; ++lane) put(lane);
}

// A load that streams through memory mostly moves on by as much as it did the last time.
void prefetch_next(u32 pc, const std::byte* host, u64 bytes) {
  constexpr u64 kMostBytes = 2048;
  thread_local std::array<uintptr_t, 64> latest{};
  const auto now = std::bit_cast<uintptr_t>(host);
  const uintptr_t next = 2 * now - std::exchange(latest[pc % latest.size()], now);
  for (u64 offset = 0; bytes <= kMostBytes && offset < bytes; offset += kHostLineWords * sizeof(u32))
    __builtin_prefetch(std::bit_cast<const void*>(next + offset), 0, 2);
}

// Some lane must be active. Runs are of words that are `step` apart in the row.
AddressSurvey survey_row(Groups groups, const Action& action, bool is_wide, u32 step) {
  const Binding binding = action.sources[0];
  const LaneGroup& leader =
      *std::ranges::find_if(groups, [&](const LaneGroup& group) { return action.active_in(group) != 0; });
  const u32* const first_row = leader.at(binding);
  const u32 first_lane = lowest_bit(action.active_in(leader));
  const u32 first_word = first_row[first_lane];
  const u32 high_word = is_wide ? first_row[binding.to_high_word + first_lane] : 0;
  const bool in_runs = first_row[1] != first_row[0];
  const EightWords pattern = EightWords{0, 1, 2, 3, 4, 5, 6, 7} * (in_runs ? step : 0);
  EightWords least = ~EightWords{};
  EightWords most{};
  EightWords differing{};
  EightWords irregular{};
  EightWords other_highs{};
  const auto add = [&](const u32* row, const auto& mask) {
    for_each_eight([&](size_t first) {
      EightWords words;
      std::memcpy(&words, row + first, sizeof words);
      irregular |= (words - row[first]) ^ pattern;
      mask(words, first, first_word);
      kKeepLeast(least, words);
      kKeepMost(most, words);
      differing |= words ^ first_word;
    });
    if (!is_wide) return;
    for_each_eight([&](size_t first) {
      EightWords words;
      std::memcpy(&words, row + binding.to_high_word + first, sizeof words);
      mask(words, first, high_word);
      other_highs |= words ^ high_word;
    });
  };
  bool are_whole = true;
  for (const LaneGroup& group : groups) {
    const u32 active = action.active_in(group);
    if (active == ~0U) {
      add(group.at(binding), [](EightWords&, size_t, u32) {});
    } else if (active != 0) {
      are_whole = false;
      add(group.at(binding), [&](EightWords& words, size_t first, u32 instead) {
        words = (EightWords{1, 2, 4, 8, 16, 32, 64, 128} << first & active) == 0 ? EightWords{} + instead : words;
      });
    }
  }
  const Eights regular = in_runs ? Eights::Runs : Eights::OneAddress;
  return {join_words(least, kKeepLeast),
          join_words(most, kKeepMost),
          join_words(differing, kKeepOnes),
          high_word,
          are_whole && !any_ones(irregular) ? regular : Eights::Scattered,
          !any_ones(other_highs)};
}

// One instruction's access, by some of a gang's groups.
template <bool kWrites>
class GangAccess {
 public:
  GangAccess(const Action& action, const Instruction& instruction)
      : action_(action),
        instruction_(instruction),
        mode_(instruction.memory),
        row_(address_row_of(instruction)),
        shift_(is_private(mode_.space) ? mode_.base_shift : 0),
        bytes_(mode_.paired ? mode_.bytes() / 2 : mode_.bytes()) {}

  // False, with nothing done, if they cannot go together.
  bool run(Groups groups, SurveyCache* cache) {
    if (std::ranges::all_of(groups, [&](const LaneGroup& group) { return action_.active_in(group) == 0; })) return true;
    if (!locate(groups, surveyed(groups, cache))) return false;
    if (allocation_ != nullptr && !prepare_global(groups)) return false;
    if (Touches* const touches = groups[0].warp->port->touches; touches != nullptr && allocation_ != nullptr)
      note_touches(groups, *touches);
    if (kWrites && allocation_ != nullptr) {
      log_words(groups);
    } else if (mode_.element_bytes >= 4) {
      move<u32>(groups);
    } else if (mode_.element_bytes == 2) {
      mode_.sign_extend ? move<i16>(groups) : move<u16>(groups);
    } else {
      mode_.sign_extend ? move<i8>(groups) : move<u8>(groups);
    }
    return true;
  }

 private:
  AddressSurvey surveyed(Groups groups, SurveyCache* cache) const {
    const bool is_wide = has_wide_address_row(instruction_);
    const u32 step = sizeof(u32) >> shift_;
    const Binding row = action_.sources[0];
    if (cache == nullptr || action_.is_guarded || row.file != Binding::File::Vectors)
      return survey_row(groups, action_, is_wide, step);
    const u32 key = (row.word + kGroupLanes) | step << 1 | u32{is_wide};
    const size_t entry = instruction_.sources[row_].index % SurveyCache::kEntries;
    if (action_.operand != kIsUnchanged || cache->keys[entry] != key) {
      cache->keys[entry] = key;
      cache->surveys[entry] = survey_row(groups, action_, is_wide, step);
    }
    return cache->surveys[entry];
  }

  bool locate(Groups groups, const AddressSurvey& survey) {
    const Warp& warp = *groups[0].warp;
    const Operand& other = instruction_.sources[1 - row_];
    const u64 uniform = read_uniform(warp, other);
    if (!survey.has_one_high_word ||
        (other.kind == Operand::Kind::Scalar && std::ranges::any_of(groups, [&](const LaneGroup& group) {
           return read_uniform(*group.warp, other) != uniform;
         })))
      return false;
    eights_ = survey.eights;
    const u64 least = u64{survey.least} << shift_;
    const u64 span = (u64{survey.most - survey.least} << shift_) + bytes_ + mode_.pair_distance;
    Address lowest =
        least + (Address{survey.high_word} << 32) + mode_.offset + (row_ == 0 ? static_cast<u32>(uniform) : uniform);
    if (mode_.must_align && ((lowest | survey.differing_bits << shift_) & (bytes_ - 1)) != 0) return false;
    Space space = mode_.space;
    if (space == Space::Generic && (lowest & ~low_bits(32)) == kSharedWindow) space = Space::Shared;
    if (space == Space::Generic && (lowest & ~low_bits(32)) == kLocalWindow) space = Space::Local;
    Block& block = *warp.block;
    std::byte* host = nullptr;
    allocation_ = nullptr;
    lane_stride_ = 0;
    if (space == Space::Shared) {
      lowest = static_cast<u32>(lowest - own_shared_origin(block));
      if (lowest + span > block.shared.size()) return false;
      host = block.shared.data() + lowest;
    } else if (space == Space::Local) {
      lowest = static_cast<u32>(lowest);
      lane_stride_ = block.launch->local_bytes();
      if (lowest + span > lane_stride_) return false;
      host = block.local.data() + lowest;
      eights_ = Eights::Scattered;
    } else {
      allocation_ = warp.port->memory.find(lowest);
      if (allocation_ == nullptr || !allocation_->holds(lowest, span) ||
          !warp.port->memory.may_use(*allocation_, kWrites))
        return false;
      host = allocation_->at(lowest);
      if (!kWrites && eights_ == Eights::Runs) prefetch_next(action_.pc, host, span);
    }
    host_ = host;
    least_ = least;
    span_ = span;
    origin_ = lowest - least;
    return true;
  }

  // A load needs lines that the log has nothing for, and a store needs lines that no atomic is waiting for.
  bool prepare_global(Groups groups) const {
    if (kWrites && (mode_.element_bytes != sizeof(u32) || mode_.elements != 1)) return false;
    const StoreLog& log = groups[0].warp->port->log;
    const bool must_look = log.may_touch(*allocation_) && (!kWrites || log.has_late());
    if (!must_look && !allocation_->is_managed()) return true;
    const StoreLog::State barred = kWrites ? StoreLog::State::Late : StoreLog::State::Stored;
    for (const LaneGroup& group : groups) {
      const u32* const row = group.at(action_.sources[0]);
      const u32 active = action_.active_in(group);
      for (const u32 lane : Bits{allocation_->is_managed() ? active : 0})
        allocation_->mark_touched(origin_ + row[lane]);
      for (const u32 lane : Bits{must_look ? active & lanes_to_look_at() : 0}) {
        if (log.state(origin_ + row[lane], bytes_from_each()) >= barred) return false;
      }
    }
    return true;
  }

  // Lanes that lie close together are taken to touch all that is between them.
  void note_touches(Groups groups, Touches& touches) const {
    u64 lanes = 0;
    for (const LaneGroup& group : groups) lanes += std::popcount(action_.active_in(group));
    if (span_ <= lanes * bytes_) {
      touches.add(origin_ + least_, span_, kWrites);
      return;
    }
    for (const LaneGroup& group : groups) {
      const u32* const row = group.at(action_.sources[0]);
      for (const u32 lane : Bits{action_.active_in(group) & lanes_to_look_at()})
        touches.add(origin_ + row[lane], bytes_from_each(), kWrites);
    }
  }

  u32 lanes_to_look_at() const { return eights_ == Eights::Scattered ? ~0U : 0x01010101; }
  u32 bytes_from_each() const {
    return bytes_ + mode_.pair_distance + (eights_ == Eights::Runs ? (kEight - 1) * sizeof(u32) : 0);
  }

  void log_words(Groups groups) const {
    const u32 stride = eights_ == Eights::Runs ? kEight : 1;
    for (const LaneGroup& group : groups) {
      const u32* const row = group.at(action_.sources[0]);
      const u32* const data = group.at(action_.sources[kFirstDataSource]);
      for (u64 lanes = action_.active_in(group); lanes != 0;) {
        const u32 first = lowest_bit(lanes);
        u32 end = first + stride;
        while ((lanes >> end & 1) != 0 && row[end] == row[first] + u64{end - first} * sizeof(u32)) end += stride;
        group.warp->port->log.store(*allocation_, origin_ + row[first],
                                    reinterpret_cast<const std::byte*>(data + first), (end - first) * sizeof(u32));
        lanes &= ~low_bits(end);
      }
    }
  }

  // Calls `visit(row, offset)` for each word of a lane's data, or each shorter element.
  template <class Visit>
  void for_each_piece(u32 lanes, const Visit& visit) const {
    const u32 words = mode_.element_bytes == 8 ? 2 : 1;
    for (u32 at = 0; at < mode_.elements; ++at) {
      Binding row = kWrites ? action_.sources[kFirstDataSource + at] : result_row(at, lanes);
      u32 offset = at * mode_.element_bytes;
      if (offset >= bytes_) offset += mode_.pair_distance - bytes_;
      for (u32 word = 0; word < words; ++word, row.word += row.to_high_word, offset += sizeof(u32)) visit(row, offset);
    }
  }

  Binding result_row(size_t number, u32 lanes) const {
    return {instruction_.results[number].index * lanes, static_cast<u16>(lanes), Binding::File::Vectors};
  }

  template <class T>
  void move(Groups groups) const {
    if (eights_ == Eights::Runs && sizeof(T) == sizeof(u32)) {
      kWrites ? by_eights(groups, [](std::byte* memory, u32* row) { copy_eight(memory, row); })
              : by_eights(groups, [](std::byte* memory, u32* row) { copy_eight(row, memory); });
    } else if (eights_ == Eights::OneAddress && !kWrites) {
      by_eights(groups, [](const std::byte* memory, u32* row) {
        const u32 word = read_as<T>(memory);
        // Unrolled, this would be eight stores and not one.
#pragma GCC unroll 1
        for (size_t lane = 0; lane < kEight; ++lane) row[lane] = word;
      });
    } else {
      for (const LaneGroup& group : groups) by_lanes<T>(group);
    }
  }

  // A load may replace its own addresses, so these two read all of a group's first.
  template <class Move>
  void by_eights(Groups groups, const Move& move) const {
    const Binding addresses = action_.sources[0];
    const size_t which = action_.is_guarded ? 1 : 0;
    const u32 lanes = groups[0].warp->lanes();
    const auto base = std::bit_cast<uintptr_t>(host_) - least_;
    const auto move_group = [&](const LaneGroup& group, u32 shift, const auto& for_pieces) {
      if (group.lanes[which] == 0) return;
      const u32* const row = group.at(addresses);
      std::array<std::byte*, kGroupLanes / kEight> starts;
      for_each_eight(
          [&](size_t first) { starts[first / kEight] = std::bit_cast<std::byte*>(base + (u64{row[first]} << shift)); });
      for_pieces([&](Binding data, u32 offset) {
        u32* const words = group.at(data);
        for_each_eight([&](size_t first) { move(starts[first / kEight] + offset, words + first); });
      });
    };
    if (mode_.bytes() == sizeof(u32) && mode_.elements == 1 && shift_ == 0) {
      const Binding data = kWrites ? action_.sources[kFirstDataSource] : result_row(0, lanes);
      for (const LaneGroup& group : groups) move_group(group, 0, [&](const auto& visit) { visit(data, 0); });
    } else {
      for (const LaneGroup& group : groups)
        move_group(group, shift_, [&](const auto& visit) { for_each_piece(lanes, visit); });
    }
  }

  template <class T>
  void by_lanes(const LaneGroup& group) const {
    const u32 active = action_.active_in(group);
    if (active == 0) return;
    const u32 lanes = group.warp->lanes();
    std::byte* const host = host_ + lane_stride_ * (group.warp->index * lanes + group.first_lane);
    alignas(32) Offsets offsets;
    const u32* const row = group.at(action_.sources[0]);
    for (u32 lane = 0; lane < kGroupLanes; ++lane)
      offsets[lane] = (row[lane] << shift_) - static_cast<u32>(least_) + lane * static_cast<u32>(lane_stride_);
    if (!kWrites && active == ~0U && sizeof(T) == sizeof(u32) && mode_.bytes() == 16 &&
        (!mode_.paired || mode_.pair_distance == 8)) {
      std::array<u32*, 4> rows{};
      for_each_piece(lanes, [&](Binding data, u32 offset) { rows[offset / sizeof(u32)] = group.at(data); });
      gather_fours(host, offsets, rows);
      return;
    }
    for_each_piece(lanes, [&](Binding data, u32 offset) {
      kWrites ? scatter<T>(host + offset, offsets, active, group.at(data))
              : gather<T>(host + offset, offsets, active, group.at(data));
    });
  }

  const Action& action_;
  const Instruction& instruction_;
  const MemoryMode& mode_;
  size_t row_;
  u32 shift_;
  u32 bytes_;  // For each lane, or each half of a pair.

  Eights eights_ = Eights::Scattered;
  u64 least_ = 0;                           // Of the row's words, shifted,
  std::byte* host_ = nullptr;               // and where that one leads.
  u64 span_ = 0;                            // From there to the end of the highest.
  u64 lane_stride_ = 0;                     // Each lane has its own local memory.
  const Allocation* allocation_ = nullptr;  // Null for shared and local memory.
  Address origin_ = 0;                      // The address for a word of zero.
};

// Gives the groups that it could not do, as it may not throw. Stores must keep their order.
template <bool kWrites>
HEDDLE_VECTORISED u64 access_groups(LaneGroups& gang, const Action& action) {
  const Groups all = gang.all();
  GangAccess<kWrites> access(action, all[0].warp->code[action.pc]);
  u64 left = 0;
  for (size_t turn = 0; turn <= all.size(); ++turn) {
    const bool is_done =
        access.run(turn == 0 ? all : all.subspan(turn - 1, 1), turn == 0 ? &surveys_of(gang) : nullptr);
    if (turn == 0 && (is_done || all.size() == 1)) return is_done ? 0 : 1;
    if (turn == 0 || is_done) continue;
    if (kWrites) return low_bits(all.size()) & ~low_bits(turn - 1);
    left |= bit(turn - 1);
  }
  return left;
}

const Action* leave_to_handler(LaneGroups& groups, const Action& action, u64 left) {
  bool any_waits = false;
  for (const u32 at : Bits{left}) {
    const LaneGroup& group = groups.all()[at];
    Warp& warp = *group.warp;
    warp.active = Mask{action.active_in(group)} << group.first_lane;
    if (warp.lanes() > kGroupLanes && group.first_lane == 0 && (left & bit(at + 1)) != 0) {
      warp.active = groups.active_lanes(group, action.is_guarded);
    } else if (group.first_lane != 0 && (left & bit(at - 1)) != 0) {
      continue;  // It went with the first half.
    }
    warp.code[action.pc].handler(warp, warp.code[action.pc]);
    any_waits |= warp.status != Warp::Status::Running || has_overfilled(warp.port->log, 0);
  }
  return any_waits ? regroup_after(groups, action) : &action + 1;
}

}  // namespace

size_t address_row_of(const Instruction& instruction) {
  return instruction.sources[1].kind == Operand::Kind::Vector ? 1 : 0;
}

bool has_wide_address_row(const Instruction& instruction) {
  return address_row_of(instruction) == 0 && !is_private(instruction.memory.space);
}

bool gang_can_access(const Instruction& instruction) {
  const MemoryMode& mode = instruction.memory;
  if (mode.locate != nullptr || mode.pair_distance < 0 || !std::has_single_bit(mode.element_bytes) ||
      mode.element_bytes > 8 || (mode.must_align && !std::has_single_bit(mode.bytes())))
    return false;
  const size_t row = address_row_of(instruction);
  const Operand& uniform = instruction.sources[1 - row];
  if (uniform.kind == Operand::Kind::Vector || uniform.modifiers.any() || (row == 1 && is_private(mode.space)))
    return false;
  if (instruction.handler == store)
    return instruction.sources.size() == kFirstDataSource + mode.elements && instruction.sources.size() <= kMostSources;
  return instruction.results.size() == mode.elements &&
         std::ranges::all_of(instruction.results, [&](const Operand& result) {
           return result.kind == Operand::Kind::Vector && !result.modifiers.any() &&
                  result.words == (mode.element_bytes == 8 ? 2 : 1);
         });
}

const Action* gang_load(LaneGroups& groups, const Action& action) {
  const u64 left = access_groups<false>(groups, action);
  return left == 0 ? &action + 1 : leave_to_handler(groups, action, left);
}

const Action* gang_load_scalars(LaneGroups& groups, const Action& action) {
  Warp& leader = *groups.all()[0].warp;
  const Instruction& instruction = leader.code[action.pc];
  const auto address_of = [&](const Warp& warp) {
    return read_uniform(warp, instruction.sources[0]) + read_uniform(warp, instruction.sources[1]);
  };
  const Address address = address_of(leader);
  const u32 first = instruction.results[0].index;
  bool any_waits = false;
  groups.for_each_warp([&](const LaneGroup& group) {
    Warp& warp = *group.warp;
    if (&warp == &leader || any_waits || address_of(warp) != address) {
      load_scalars(warp, instruction);
      any_waits |= warp.status != Warp::Status::Running;
    } else {
      std::copy_n(leader.scalars + first, instruction.memory.elements, warp.scalars + first);
    }
  });
  return any_waits ? regroup_after(groups, action) : &action + 1;
}

const Action* gang_store(LaneGroups& groups, const Action& action) {
  const u64 left = access_groups<true>(groups, action);
  return left == 0 ? &action + 1 : leave_to_handler(groups, action, left);
}

}  // namespace heddle
