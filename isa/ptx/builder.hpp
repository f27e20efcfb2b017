// Builds a kernel's routine: looks up names, lays out variables, and expands calls in place.
#pragma once

#include <map>

#include "isa/execute/lanewise.hpp"
#include "isa/ptx/opcode.hpp"
#include "isa/ptx/step.hpp"

namespace heddle::ptx {

// What a name stands for.
struct Symbol {
  enum class Kind : u8 { Register, Memory, KernelParameter, CallParameter, Label };

  Kind kind = Kind::Register;
  Operand operand{};  // The register, or the one that stands for a call's parameter.
  Space space = Space::Global;
  u64 address = 0;  // Or the label's number.
  u64 bytes = 0;
};

class Builder {
 public:
  // Fills in the kernel's shared and local sizes. Dynamic shared memory starts at the given offset.
  Builder(const File& file, const std::map<std::string, Variable>& variables, Kernel& kernel, u32 dynamic_shared_base);

  Routine build(const Function& entry);

  bool uses_dynamic_shared = false;

  // The operands of the statement being decoded.
  const std::vector<Term>& terms() const { return statement_->operands; }
  const std::vector<Term>& terms(size_t count) const;
  Operand source(const Term& term, Type type);
  Operand result(const Term& term, Type type);
  Symbol symbol(const std::string& name);

  Operand temporary(Type type);
  const Operand& carry() const { return carry_; }
  bool in_kernel_itself() const { return frames_.size() == 1; }

  Step& emit(Handler handler, std::vector<Operand> results, std::vector<Operand> sources, Cost cost,
             Role role = Role::Other);
  Step& emit(const Semantics& semantics, std::vector<Operand> results, std::vector<Operand> sources, Cost cost,
             Role role = Role::Other);
  Step& emit_copy(const Operand& result, const Operand& source);
  // Reads a special register such as %tid.x, if that is what the name is.
  bool emit_special(const std::string& name, const Operand& value);
  void emit_branch(const Term& label);
  void emit_exit();
  void emit_return();
  void emit_call(const std::string& name, const std::vector<Term>& results, const std::vector<Term>& arguments);

  // For mistakes in the text, as opposed to what Heddle lacks.
  [[noreturn]] void fail(const std::string& problem) const;

 private:
  struct Scope {
    std::map<std::string, Symbol> symbols;
    std::map<std::string, const Declaration*> ranges;
  };
  struct Frame {
    const Function* function = nullptr;
    u32 return_label = 0;
    std::vector<Scope> scopes;
  };

  void build_scope(const std::vector<Statement>& body);
  void build_operation(const Statement& statement);
  void declare(const Declaration& variable);
  Symbol place_shared(const Declaration& variable);
  std::optional<Symbol> find(const std::string& name);
  u32 new_label();
  void place_label(u32 label) { labels_[label] = routine_.steps.size(); }
  void branch_to(u32 label);
  void resolve_branches();

  const File& file_;
  const std::map<std::string, Variable>& variables_;
  Kernel& kernel_;
  u32 dynamic_shared_base_;

  Routine routine_;
  Refusals refusals_;
  std::vector<Frame> frames_;
  std::vector<u32> labels_;
  std::map<const Declaration*, u32> shared_offsets_;
  u64 local_top_ = 0;
  Operand carry_;
  Operand guard_;
  const Statement* statement_ = nullptr;
};

// Each decodes the instructions of one family, and returns false for any other.
bool decode_arithmetic(Builder& builder, Opcode& opcode);
bool decode_comparison(Builder& builder, Opcode& opcode);
bool decode_movement(Builder& builder, Opcode& opcode);
bool decode_conversion(Builder& builder, Opcode& opcode);
bool decode_memory(Builder& builder, Opcode& opcode);
bool decode_async_copy(Builder& builder, Opcode& opcode);
bool decode_matrix(Builder& builder, Opcode& opcode);
bool decode_control(Builder& builder, Opcode& opcode);

using Decoder = void (*)(Builder&, Opcode&);
// Calls the decoder that is listed for the opcode's base, if there is one.
bool dispatch(std::initializer_list<std::pair<std::string_view, Decoder>> decoders, Builder& builder, Opcode& opcode);

constexpr Type kWord{'b', 32};
constexpr Type kDoubleWord{'b', 64};
constexpr Type kPredicate{'p', 1};

}  // namespace heddle::ptx
