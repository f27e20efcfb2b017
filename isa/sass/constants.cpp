#include "isa/sass/constants.hpp"

#include <fmt/core.h>

#include <cstring>

namespace heddle::sass {

const Bank& Constants::bank_numbered(u64 bank) const {
  if (!entry_.banks.contains(bank)) throw Unsupported{fmt::format("constant bank {}", bank)};
  return entry_.banks.at(bank);
}

HiddenArgument Constants::launch_word(u64 offset) const {
  const auto fixed = [](u64 value) { return HiddenArgument{Special::Zero, 0, 4, value}; };
  if (offset < 0x18 && offset % 4 == 0) return {along(Special::BlockSizeX, offset / 4), 0, 4};
  const bool is_hopper = entry_.first_parameter > 0x200;
  // The descriptor of global memory matters only to the caches.
  if (offset / 8 * 8 == (is_hopper ? 0x208 : 0x118)) return fixed(0);
  if (const u64 at = (offset - (is_hopper ? 0x44 : 0x8c)) / 4; at < kEnvironment.size() && offset % 4 == 0)
    return {kEnvironment[at], 0, 4};
  switch (offset) {
    case 0x18:
    case 0x20: return fixed(0);
    case 0x1c: return fixed(kSharedWindow >> 32);
    case 0x24: return fixed(kLocalWindow >> 32);
    case 0x28: return {Special::LocalBytes, 0, 4};
    case 0x2c: return {Special::DynamicSharedBytes, 0, 4};
    default: throw Unsupported{fmt::format("the driver's constant at c[0x0][{:#x}]", offset)};
  }
}

Operand Constants::add(const std::string& key, const std::vector<HiddenArgument>& parts) {
  const auto [entry, is_new] = offsets_.try_emplace(key, kernel_.argument_bytes);
  u32 bytes = 0;
  for (HiddenArgument part : parts) {
    part.offset = entry->second + bytes;
    bytes += part.bytes;
    if (is_new) kernel_.hidden_arguments.push_back(part);
  }
  if (is_new) kernel_.argument_bytes += bytes;
  return {.kind = Operand::Kind::Argument, .words = static_cast<u8>(bytes / 4), .index = entry->second};
}

Operand Constants::operand(u64 bank, u64 offset, u8 words) {
  const std::string key = fmt::format("{} {} {}", bank, offset, words);
  if (bank == 0 && offset - entry_.first_parameter < parameter_bytes_)
    return {
        .kind = Operand::Kind::Argument, .words = words, .index = static_cast<u32>(offset - entry_.first_parameter)};
  if (bank == 0)
    return words == 1 ? add(key, {launch_word(offset)}) : add(key, {launch_word(offset), launch_word(offset + 4)});
  const auto [address, bytes] = bank_numbered(bank);
  const u32 size = 4 * std::min<u32>(words, 2);
  if (offset > bytes.size() - size) throw Unsupported{"a constant outside its bank"};
  if (bank == kUserBank) return add(key, {{Special::Zero, 0, size, 0, address + offset}});
  u64 value = 0;
  std::memcpy(&value, &bytes[offset], size);
  return Operand::immediate(value);
}

Operand Constants::base(u64 bank) {
  if (bank != 0) return Operand::immediate(bank_numbered(bank).address);
  return add("base", {{Special::ArgumentsAddress, 0, sizeof(Address), -u64{entry_.first_parameter}}});
}

}  // namespace heddle::sass
