// The types of buffers and scalar arguments.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

// Wide enough for any value of any element type.
using Number = long double;

struct ElementType {
  enum class Kind : u8 { Bool, Signed, Unsigned, Float };

  std::string_view name;
  Kind kind;
  u32 bytes;

  bool is_float() const { return kind == Kind::Float; }
  // Floats round. An integer type gives nothing for a value that it cannot hold.
  std::optional<u64> encode(Number value) const;
  u64 encode_float(f64 value) const;
  Number decode(u64 bits) const;

  bool operator==(const ElementType&) const = default;
};

std::span<const ElementType> element_types();
std::optional<ElementType> element_type_named(std::string_view name);
std::vector<std::string> element_type_names();

// Elements in the host's memory, or in a device's.
struct Elements {
  ElementType type;
  std::span<std::byte> bytes;

  u64 count() const { return bytes.size() / type.bytes; }
  std::string_view text() const { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
  Number at(u64 index) const;
  void set_bits(u64 index, u64 bits) const {
    if (type.bytes == sizeof(u32)) {
      std::memcpy(&bytes[index * sizeof(u32)], &bits, sizeof(u32));
    } else {
      std::memcpy(&bytes[index * type.bytes], &bits, type.bytes);
    }
  }
};

}  // namespace heddle
