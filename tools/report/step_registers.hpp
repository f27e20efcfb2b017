// Gives the registers in a warp's steps the names that the code and the source have for them.
#pragma once

#include "isa/toolchain/variables.hpp"
#include "sim/stats/profile.hpp"

namespace heddle {

struct ShownRegister {
  std::string name;
  const RegisterRecord* record;
  bool is_mask;
  const VariableLocation* variable = nullptr;
};

struct ShownRegisters {
  std::vector<ShownRegister> reads, writes;
};

class StepRegisters {
 public:
  StepRegisters(const Kernel& kernel, const Variables& variables);

  // Call it with the steps of each instruction in turn. A front end may have made several of one, and the registers
  // that pass values between those are left out.
  ShownRegisters of(std::span<const StepRecord> steps);

 private:
  using Key = std::pair<Operand::Kind, u32>;

  std::string machine_name(const Operand& operand, bool& is_mask) const;
  void place(const VariableLocation& variable, const Kernel& described);
  void add_reads(const StepRecord& step, ShownRegisters& shown) const;
  void add_writes(const StepRecord& step, bool gives_results, ShownRegisters& shown);

  const Kernel& kernel_;
  std::map<std::string, const VariableLocation*> by_ptx_register_;
  std::map<std::pair<u32, Key>, const VariableLocation*> by_result_;
  std::map<Key, ShownRegister> latest_writes_;
};

}  // namespace heddle
