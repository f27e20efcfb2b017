#include "tools/runtime/core/code.hpp"

#include "isa/support/text.hpp"
#include "isa/toolchain/containers.hpp"
#include "tools/runtime/core/runtime.hpp"

namespace heddle::runtime {

// Several variables may lie in one allocation, as they do in a constant bank.
Code::~Code() {
  for (const auto& [card, loaded] : loaded_) {
    for (const auto& [symbol, variable] : loaded.module->variables()) {
      if (const Allocation* const allocation = Runtime::get().memory().find(variable.address))
        Runtime::get().release(allocation->base);
    }
  }
}

Module& Code::module(u32 card) {
  if (loaded_.contains(card)) return *loaded_.at(card).module;
  Runtime& runtime = Runtime::get();
  const Target& target = runtime.config.target();
  std::optional<Binary> unpacked = unpack_for(target, binary_.content, binary_.file_name);
  const Binary& binary = unpacked ? *unpacked : binary_;
  if (target.is_nvidia() && binary.content.starts_with("\177ELF"))
    throw InputError("{} is not code for {}", binary.file_name, target.name);
  const bool prefers_ptx = runtime.settings.check && runtime.settings.isa == "auto";
  Loaded loaded{load_module(binary, target, runtime.memory(card), prefers_ptx ? kPtxIfAny : runtime.settings.isa), {}};
  for (const auto& [symbol, variable] : loaded.module->variables()) {
    if (variable.bytes == 0) continue;
    const std::span<std::byte> value = runtime.memory(card).view(variable.address, variable.bytes);
    const size_t bytes =
        std::string_view(reinterpret_cast<char*>(value.data()), value.size()).find_last_not_of('\0') + 1;
    // Variables may share an address.
    std::vector<std::byte>& kept = loaded.initial_values[variable.address];
    if (bytes > kept.size()) kept.assign(value.data(), value.data() + bytes);
  }
  facts_ = facts_of_code(binary, target);
  runtime.log.note_code(binary.compiler, loaded.module->assembler,
                        code_digest(binary.cubin.empty() ? binary.content : binary.cubin));
  if (runtime.system.cards.size() == 1) binary_ = {};
  return *(loaded_[card] = std::move(loaded)).module;
}

void Code::reset_variables(u32 card) {
  if (!loaded_.contains(card)) return;
  const auto& [module, initial_values] = loaded_.at(card);
  for (const auto& [symbol, variable] : module->variables()) {
    if (variable.bytes == 0) continue;
    const std::span<std::byte> value = Runtime::get().memory(card).view(variable.address, variable.bytes);
    const std::vector<std::byte>& kept = initial_values.at(variable.address);
    std::ranges::fill(value, std::byte{});
    std::copy_n(kept.begin(), std::min(kept.size(), value.size()), value.begin());
  }
}

}  // namespace heddle::runtime
