// Builds a kernel's routine: looks up names, lays out variables, and expands calls in place.
#pragma once

#include <map>

#include "isa/execute/lanewise.hpp"
#include "isa/ptx/generations.hpp"
#include "isa/ptx/opcode.hpp"
#include "isa/ptx/step.hpp"
#include "isa/semantics/nvidia.hpp"

namespace heddle::ptx {

// What a name stands for.
struct Symbol {
  enum class Kind : u8 { Register, Vector, Memory, KernelParameter, CallParameter, Label };

  Kind kind = Kind::Register;
  Operand operand{};  // The register, a vector's first, or the one that stands for a call's parameter.
  Space space = Space::Global;
  u64 address = 0;  // Or the label's number.
  u64 bytes = 0;
  Operand frame{};                             // What a local address is relative to, if there is a stack.
  const std::vector<Term>* targets = nullptr;  // Of a label that names .branchtargets.
  u32 elements = 1;                            // Of a vector register.
  u32 element_bytes = 0;                       // Of what is in memory.
  bool is_element = false;                     // The register holds the address of an array's element, in `space`.
  u8 shared_array = 0;                         // As in MemoryMode.

  Operand element(u32 number) const { return Operand::vector(operand.index + number, operand.words); }
};

// What follows the dot in the name of a vector's element: two ways to write each of the four.
constexpr std::string_view kElementLetters = "xyzwrgba";

// What is known only once a kernel has been built, so that it may have to be built again.
struct Layout {
  u32 dynamic_shared_base = 0;
  bool has_stack = false;
};

class Builder {
 public:
  // Fills in the kernel's shared and local sizes.
  Builder(const File& file, const Target& target, const std::map<std::string, Variable>& variables, Kernel& kernel,
          Layout layout);

  Routine build(const Function& entry);

  u32 dynamic_shared_alignment = 0;  // Zero if there is none.
  bool has_cluster_barrier = false;
  bool needs_stack = false;

  // The operands of the statement being decoded.
  const std::vector<Term>& terms() const { return statement_->operands; }
  const std::vector<Term>& terms(size_t count) const;
  Operand source(const Term& term, Type type);
  Operand result(const Term& term, Type type);
  Symbol symbol(const std::string& name);

  const Target& target() const { return target_; }
  Operand temporary(Type type);
  const Operand& carry() const { return carry_; }
  // Grows down, in a part of local memory that is set aside for it.
  const Operand& alloca_pointer();
  bool in_kernel_itself() const { return frames_.size() == 1; }

  Step& emit(Handler handler, std::vector<Operand> results, std::vector<Operand> sources, Cost cost,
             Role role = Role::Other);
  Step& emit(const Semantics& semantics, std::vector<Operand> results, std::vector<Operand> sources, Cost cost,
             Role role = Role::Other);
  Step& emit_copy(const Operand& result, const Operand& source);
  // An instruction that only takes time.
  TimingOp& emit_wait();
  // Reads a special register such as %tid.x, if that is what the name is.
  bool emit_special(const std::string& name, const Operand& value);
  void emit_branch(const Term& label);
  void emit_indexed_branch(const Operand& index, const Term& list);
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
  struct Call {
    std::vector<Symbol> results;
    std::vector<Symbol> arguments;

    bool fits(const Function& function) const;
  };
  // A recursive call.
  struct Reentry {
    u32 return_label = 0;
    u64 frame_start = 0;  // These two are local addresses.
    u64 saved_at = 0;
    u32 push = 0;  // The steps that move the frame pointer.
    u32 pop = 0;
    u32 first_register = 0;  // The callee's.
    u32 end_register = 0;
  };
  struct Frame {
    const Function* function = nullptr;
    u32 return_label = 0;
    std::vector<Scope> scopes;
    Call call{};
    u32 entry_label = 0;
    u64 local_start = 0;
    Operand return_to{};  // Zero for the first caller, or one more than a place in `reentries`.
    std::vector<Reentry> reentries{};
  };

  void build_scope(const std::vector<Statement>& body);
  void build_operation(const Statement& statement);
  u32 new_label();
  void place_label(u32 label) { labels_[label] = routine_.steps.size(); }
  void branch_to(u32 label);
  u32 label_named(const std::string& name);
  void resolve_branches();
  Step& add_step(Step step);

  // In names.cpp.
  void declare(const Declaration& variable);
  Symbol allocate(const Declaration& variable);
  Symbol place_shared(const Declaration& variable);
  std::optional<Symbol> find(const std::string& name);

  // In operands.cpp. Decoders see a whole vector as the list of its elements, and array[index] as an address: in
  // brackets, unless `is_value`.
  bool is_shorthand(const Term& term);
  void spell_out(Term& term, bool is_value);
  Operand with_added(const Operand& value, u64 constant);

  // In calls.cpp.
  void branch_if_equal(const Operand& value, u64 wanted, u32 label);
  u32 skip_unless_guard();
  std::vector<Operand> read_parameter(const Symbol& parameter);
  void write_parameter(const Symbol& parameter, const std::vector<Operand>& words);
  Symbol pass_argument(const Term& term, const Declaration* formal);
  void copy_parameter(const Symbol& into, const Term& from, Type type);
  void call_through(const Operand& pointer, const Call& call, u32 past);
  void call_driver(const std::string& name, const Call& call);
  void expand(const Function& callee, const Call& call);
  void reenter(Frame& frame, const Call& call);
  void save_live_registers();

  const File& file_;
  const Target& target_;
  const std::map<std::string, Variable>& variables_;
  Kernel& kernel_;
  Layout layout_;

  Routine routine_;
  Refusals refusals_;
  std::vector<Frame> frames_;
  std::vector<u32> labels_;
  std::map<const Declaration*, u32> shared_offsets_;
  u64 local_top_ = 0;
  bool has_vectors_ = false;
  std::vector<Reentry> reentries_;
  Operand frame_pointer_;
  Operand alloca_pointer_;
  Operand carry_;
  Operand guard_;
  const Statement* statement_ = nullptr;
  std::pair<const Statement*, u8> named_array_;  // The latest shared array to be named, and where.
};

// Each decodes the instructions of one family, and returns false for any other.
bool decode_arithmetic(Builder& builder, Opcode& opcode);
bool decode_comparison(Builder& builder, Opcode& opcode);
bool decode_movement(Builder& builder, Opcode& opcode);
bool decode_conversion(Builder& builder, Opcode& opcode);
bool decode_memory(Builder& builder, Opcode& opcode);
bool decode_async_copy(Builder& builder, Opcode& opcode);
bool decode_matrix(Builder& builder, Opcode& opcode);
bool decode_texture(Builder& builder, Opcode& opcode);
bool decode_video(Builder& builder, Opcode& opcode);
bool decode_control(Builder& builder, Opcode& opcode);

using Decoder = void (*)(Builder&, Opcode&);
// Calls the decoder that is listed for the opcode's base, if there is one.
bool dispatch(std::initializer_list<std::pair<std::string_view, Decoder>> decoders, Builder& builder, Opcode& opcode);

constexpr Type kWord{'b', 32};
constexpr Type kDoubleWord{'b', 64};
constexpr Type kPredicate{'p', 1};

}  // namespace heddle::ptx
