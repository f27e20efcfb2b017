// Data-parallel primitives: an instruction's first source comes from another lane, in a pattern over rows of 16.
#include "isa/amdgcn/decode.hpp"

namespace heddle::amdgcn {
namespace {

// In Instruction::source_lanes, beside the lanes themselves.
constexpr i8 kNoSource = -1;
constexpr i8 kMaskedOff = -2;

// The last source is moved into the last result, a spare register that stands in for it. A lane with no active source
// reads zero if `kZeros`, and otherwise sits the instruction out.
template <bool kZeros, bool kReadsInactive = false>
void run_across_lanes(Warp& warp, const Instruction& instruction) {
  const Operand& original = instruction.sources.back();
  const Mask active = warp.active;
  for (const u32 lane : Bits{active}) {
    const i8 source = instruction.source_lanes[lane];
    const bool found = source >= 0 && (kReadsInactive || (active & bit(source)) != 0);
    for (u32 word = 0; word < original.words; ++word)
      warp.row(instruction.results.back().index + word)[lane] = found ? warp.row(original.index + word)[source] : 0;
    if (source == kMaskedOff || (!found && !kZeros)) warp.active &= ~bit(lane);
  }
  instruction.wrapped(warp, instruction);
}

using Pattern = i32 (*)(i32 lane, i32 n);

const std::map<std::string, Pattern>& patterns() {
  static const std::map<std::string, Pattern> kPatterns = {
      {"quad_perm", [](i32 lane, i32 n) { return (lane & ~3) | (n >> 3 * (lane & 3) & 3); }},
      {"row_shl", [](i32 lane, i32 n) { return lane % 16 + n < 16 ? lane + n : kNoSource; }},
      {"row_shr", [](i32 lane, i32 n) { return lane % 16 >= n ? lane - n : kNoSource; }},
      {"row_ror", [](i32 lane, i32 n) { return (lane & ~15) | ((lane - n) & 15); }},
      {"wave_shl", [](i32 lane, i32) { return lane < 63 ? lane + 1 : kNoSource; }},
      {"wave_rol", [](i32 lane, i32) { return (lane + 1) & 63; }},
      {"wave_shr", [](i32 lane, i32) { return lane > 0 ? lane - 1 : kNoSource; }},
      {"wave_ror", [](i32 lane, i32) { return (lane - 1) & 63; }},
      {"row_mirror", [](i32 lane, i32) { return lane ^ 15; }},
      {"row_half_mirror", [](i32 lane, i32) { return lane ^ 7; }},
      {"row_newbcast", [](i32 lane, i32 n) { return (lane & ~15) | n; }},
      {"row_share", [](i32 lane, i32 n) { return (lane & ~15) | n; }},
      {"row_xmask", [](i32 lane, i32 n) { return lane ^ n; }},
      {"dpp8", [](i32 lane, i32 n) { return (lane & ~7) | (n >> 3 * (lane & 7) & 7); }},
      {"row_bcast", [](i32 lane, i32 n) { return lane > n ? (lane & ~n) - 1 : kNoSource; }}};
  return kPatterns;
}

// "[3,2,1,0]" becomes three bits for each lane.
i32 number_in(const std::string& text) {
  if (!text.starts_with('[')) return text.empty() ? 0 : std::stoi(text);
  i32 packed = 0;
  for (size_t at = 1; at < text.size(); at += 2) packed |= (text[at] - '0') << at / 2 * 3;
  return packed;
}

}  // namespace

void take_dpp(Statement& statement, Instruction& instruction) {
  for (const auto& [name, source_of] : patterns()) {
    const std::optional<std::string> text = statement.take_text(name);
    if (!text) continue;
    const u64 rows = statement.take_number("row_mask", 15);
    const u64 banks = statement.take_number("bank_mask", 15);
    for (i32 lane = 0; lane < i32{kMaxLanes}; ++lane) {
      const bool enabled = (rows & bit(lane / 16)) != 0 && (banks & bit(lane / 4 % 4)) != 0;
      instruction.source_lanes.push_back(static_cast<i8>(enabled ? source_of(lane, number_in(*text)) : kMaskedOff));
    }
    const u8 words = instruction.sources[0].words;
    instruction.sources.push_back(Operand::vector(std::exchange(instruction.sources[0].index, kSpareVgpr), words));
    instruction.results.push_back(Operand::vector(kSpareVgpr, words));
    constexpr std::array<Handler, 4> kHandlers = {run_across_lanes<false>, run_across_lanes<true>,
                                                  run_across_lanes<false, true>, run_across_lanes<true, true>};
    const bool zeros = statement.take_flag("bound_ctrl") || name == "dpp8";
    instruction.wrapped =
        std::exchange(instruction.handler, kHandlers.at((zeros ? 1 : 0) + (statement.take_flag("fi") ? 2 : 0)));
  }
}

}  // namespace heddle::amdgcn
