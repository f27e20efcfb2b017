// The constant banks, as operands. Bank 0 has the launch's shape and then its parameters, and bank 3 the user's
// variables. The others never change.
#pragma once

#include "isa/sass/cubin.hpp"

namespace heddle::sass {

class Constants {
 public:
  static constexpr u32 kUserBank = 3;

  // What can change between launches becomes a hidden argument of the kernel.
  Constants(const Entry& entry, Kernel& kernel)
      : entry_(entry), kernel_(kernel), parameter_bytes_(kernel.argument_bytes) {}

  Operand operand(u64 bank, u64 offset, u8 words);
  // The address of a bank, for a load with an index.
  Operand base(u64 bank);
  Operand user_bank() { return entry_.banks.contains(kUserBank) ? base(kUserBank) : Operand{}; }

 private:
  const Bank& bank_numbered(u64 bank) const;
  HiddenArgument launch_word(u64 offset) const;
  Operand add(const std::string& key, const std::vector<HiddenArgument>& parts);

  const Entry& entry_;
  Kernel& kernel_;
  u32 parameter_bytes_;
  std::map<std::string, u32> offsets_;
};

}  // namespace heddle::sass
