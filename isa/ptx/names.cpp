// Declarations, and what a name stands for in each scope.
#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <limits>

#include "isa/ptx/builder.hpp"

namespace heddle::ptx {
namespace {

// Far beyond what any GPU allows, and small enough to add up in 32 bits.
constexpr u64 kMostBytes = 1 << 28;

// The 1 of "v.y" or "v.g".
std::optional<u32> element_number(std::string_view name) {
  const size_t place =
      name.size() > 2 && name[name.size() - 2] == '.' ? kElementLetters.find(name.back()) : std::string_view::npos;
  return place == std::string_view::npos ? std::nullopt : std::optional<u32>(place % 4);
}

}  // namespace

void Builder::declare(const Declaration& variable) {
  Scope& scope = frames_.back().scopes.back();
  has_vectors_ = has_vectors_ || (variable.space == "reg" && variable.vector > 1);
  if (variable.range != 0) {
    scope.ranges[variable.name] = &variable;
  } else if (variable.name_in_file.empty()) {
    scope.symbols[variable.name] = allocate(variable);
  } else {
    scope.symbols[variable.name] = symbol(variable.name_in_file);
  }
}

Symbol Builder::allocate(const Declaration& variable) {
  if (variable.elements > kMostBytes || local_top_ > kMostBytes) fail(variable.name + " is too large");
  if (variable.space == "shared") return place_shared(variable);
  if (variable.space == "reg") {
    const Operand first = temporary(variable.type);
    if (variable.vector == 1) return {.operand = first};
    has_vectors_ = true;
    for (u32 at = 1; at < variable.vector; ++at) temporary(variable.type);
    return {.kind = Symbol::Kind::Vector, .operand = first, .elements = variable.vector};
  }
  Symbol symbol{.kind = Symbol::Kind::Memory,
                .space = Space::Local,
                .address = round_up<u64>(local_top_, variable.alignment),
                .bytes = variable.bytes(),
                .frame = frame_pointer_,
                .element_bytes = variable.type.bytes()};
  if (variable.space == "param") {
    symbol.kind = Symbol::Kind::CallParameter;
    symbol.operand = temporary(kWord);
  }
  local_top_ = round_up<u64>(symbol.address + symbol.bytes, 4);
  kernel_.resources.local_bytes = std::max<u32>(kernel_.resources.local_bytes, local_top_);
  return symbol;
}

Symbol Builder::place_shared(const Declaration& variable) {
  u32& used = kernel_.resources.shared_bytes;
  std::vector<SharedArray>& arrays = kernel_.shared_arrays;
  if (variable.elements > kMostBytes || used > kMostBytes) fail(variable.name + " is too large");
  if (variable.elements == 0) {
    dynamic_shared_alignment = std::max({dynamic_shared_alignment, variable.alignment, 16U});
    shared_offsets_[&variable] = layout_.dynamic_shared_base;
  } else if (!shared_offsets_.contains(&variable)) {
    shared_offsets_[&variable] = round_up(used, variable.alignment);
    used = shared_offsets_[&variable] + variable.bytes();
    const std::string name = llvm::demangle(variable.name);
    arrays.push_back(
        {name.substr(name.rfind(':') + 1), shared_offsets_[&variable], static_cast<u32>(variable.bytes())});
  }
  const size_t number =
      std::ranges::find(arrays, shared_offsets_[&variable], &SharedArray::offset) - arrays.begin() + 1;
  const bool is_known = variable.elements != 0 && number <= std::numeric_limits<u8>::max();
  return {.kind = Symbol::Kind::Memory,
          .space = Space::Shared,
          .address = shared_offsets_[&variable],
          .element_bytes = variable.type.bytes(),
          .shared_array = static_cast<u8>(is_known ? number : 0)};
}

std::optional<Symbol> Builder::find(const std::string& name) {
  if (const std::optional<u32> element = element_number(name)) {
    const std::optional<Symbol> vector = find(name.substr(0, name.size() - 2));
    if (!vector || vector->kind != Symbol::Kind::Vector) return std::nullopt;
    if (*element >= vector->elements) fail("there is no element " + name);
    return Symbol{.operand = vector->element(*element)};
  }
  const std::string prefix = name.substr(0, name.find_last_not_of("0123456789") + 1);
  u64 number = 0;
  const bool is_numbered = !llvm::StringRef(name).substr(prefix.size()).getAsInteger(10, number);
  std::vector<Scope>& scopes = frames_.back().scopes;
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
    if (const auto found = scope->symbols.find(name); found != scope->symbols.end()) return found->second;
    const auto range = scope->ranges.find(prefix);
    if (!is_numbered || range == scope->ranges.end() || number >= range->second->range) continue;
    // %r01 is %r1.
    const auto [entry, is_new] = scope->symbols.try_emplace(prefix + std::to_string(number));
    if (is_new) entry->second = allocate(*range->second);
    return entry->second;
  }
  const Declaration* const variable = file_.variable_named(name);
  if (variable == nullptr) return std::nullopt;
  if (variable->space == "shared") return place_shared(*variable);
  return Symbol{.kind = Symbol::Kind::Memory,
                .space = variable->space == "const" ? Space::Constant : Space::Global,
                .address = variables_.at(name).address,
                .element_bytes = variable->type.bytes()};
}

Symbol Builder::symbol(const std::string& name) {
  if (const std::optional<Symbol> found = find(name)) {
    if (found->shared_array != 0) named_array_ = {statement_, found->shared_array};
    return *found;
  }
  if (const Address address = file_.address_of_function(name))
    return {.kind = Symbol::Kind::Memory, .address = address};
  throw Unsupported{fmt::format("'{}', which is not declared or is an unknown special register", name)};
}

}  // namespace heddle::ptx
