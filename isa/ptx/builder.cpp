#include "isa/ptx/builder.hpp"

#include <algorithm>
#include <span>

#include "isa/execute/control.hpp"
#include "isa/execute/intrinsics.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle::ptx {
namespace {

// CUDA's default stack is 1 KiB. Frames here are larger, as they hold the parameters too.
constexpr u32 kRecursionBytes = 2048;
constexpr u32 kAllocaBytes = 1024;

// "heddle.NAME d, a, b, c"
bool decode_intrinsic(Builder& builder, Opcode& opcode) {
  if (opcode.base() != "heddle") return false;
  const std::string text = opcode.rest();
  const std::string name = text.substr(text.find('.') + 1);
  const std::optional<u8> number = intrinsic_with_hash(intrinsic_hash(name));
  if (!number) throw Unsupported{"the intrinsic " + name + ", which no plug-in declares"};
  opcode.take_rest();
  const std::vector<Term>& terms = builder.terms(4);
  std::vector<Operand> sources;
  for (const Term& term : std::span(terms).subspan(1)) sources.push_back(builder.source(term, kWord));
  sources.push_back(Operand::immediate(*number));
  builder.emit(run_intrinsic, {builder.result(terms[0], kWord)}, sources, side_by_side(Unit::Plugin)).waits.intrinsic =
      *number;
  return true;
}

}  // namespace

bool dispatch(std::initializer_list<std::pair<std::string_view, Decoder>> decoders, Builder& builder, Opcode& opcode) {
  for (const auto& [base, decoder] : decoders) {
    if (base != opcode.base()) continue;
    decoder(builder, opcode);
    return true;
  }
  return false;
}

Builder::Builder(const File& file, const Target& target, const std::map<std::string, Variable>& variables,
                 Kernel& kernel, Layout layout)
    : file_(file),
      target_(target),
      variables_(variables),
      kernel_(kernel),
      layout_(layout),
      carry_(temporary(kPredicate)) {}

Routine Builder::build(const Function& entry) {
  const Statement end{.text = "exit"};
  statement_ = &end;
  frames_.push_back({&entry, 0, {Scope{}}});
  for (size_t at = 0; at < entry.parameters.size(); ++at) {
    const Parameter& parameter = kernel_.parameters[at];
    frames_.back().scopes.back().symbols[entry.parameters[at].name] = {
        .kind = Symbol::Kind::KernelParameter,
        .space = Space::Constant,
        .address = parameter.offset,
        .bytes = parameter.bytes,
        .element_bytes = entry.parameters[at].type.bytes()};
  }
  if (entry.cluster[0] != 0 && !target_.has_clusters()) refusals_.add({"clusters, which came with sm_90"}, entry.name);
  for (const std::string& directive : entry.other_directives) refusals_.add({directive}, entry.name);
  if (layout_.has_stack) {
    frame_pointer_ = temporary(kWord);
    alloca_pointer_ = temporary(kDoubleWord);
    local_top_ = kernel_.resources.local_bytes = kAllocaBytes;
    emit_copy(frame_pointer_, Operand::immediate(0));
    emit_copy(alloca_pointer_, Operand::immediate(kAllocaBytes));
  }
  build_scope(entry.body);
  refusals_.throw_if_any(entry.name);
  const bool ends_by_itself = !routine_.steps.empty() && !routine_.steps.back().exits.falls_through &&
                              std::ranges::count(labels_, routine_.steps.size()) == 0;
  statement_ = &end;
  guard_ = {};
  if (!ends_by_itself) emit_exit();
  resolve_branches();
  save_live_registers();
  if (!reentries_.empty()) kernel_.resources.local_bytes += kernel_.stack_room = kRecursionBytes;
  return std::move(routine_);
}

void Builder::build_scope(const std::vector<Statement>& body) {
  const u64 local_base = local_top_;
  frames_.back().scopes.emplace_back();
  for (const Statement& statement : body) {
    if (statement.kind != Statement::Kind::Label) continue;
    frames_.back().scopes.back().symbols[statement.name] = {
        .kind = Symbol::Kind::Label, .address = new_label(), .targets = &statement.operands};
  }
  for (const Statement& statement : body) {
    statement_ = &statement;
    switch (statement.kind) {
      case Statement::Kind::Operation: build_operation(statement); break;
      case Statement::Kind::Label: place_label(symbol(statement.name).address); break;
      case Statement::Kind::Variable: declare(statement.variable); break;
      case Statement::Kind::Scope: build_scope(statement.body); break;
    }
  }
  frames_.back().scopes.pop_back();
  local_top_ = local_base;
}

void Builder::build_operation(const Statement& statement) {
  Statement spelled_out;
  try {
    guard_ = {};
    if (statement.guard) guard_ = source(*statement.guard, kPredicate);
    require_instruction(statement.name, target_);
    Opcode opcode(statement.name);
    const bool joins_warp = opcode.joins_warp();
    const size_t first_step = routine_.steps.size();
    if (std::ranges::any_of(statement.operands, [&](const Term& term) { return is_shorthand(term); })) {
      statement_ = &(spelled_out = statement);
      for (Term& term : spelled_out.operands) spell_out(term, opcode.base() == "mov" || opcode.base() == "cvta");
    }
    const bool known = decode_intrinsic(*this, opcode) || decode_movement(*this, opcode) ||
                       decode_conversion(*this, opcode) || decode_memory(*this, opcode) ||
                       decode_control(*this, opcode) || decode_comparison(*this, opcode) ||
                       decode_async_copy(*this, opcode) || decode_matrix(*this, opcode) ||
                       decode_video(*this, opcode) || decode_texture(*this, opcode) || decode_arithmetic(*this, opcode);
    if (!known || !opcode.finished()) opcode.refuse();
    for (Step& step : std::span(routine_.steps).subspan(first_step)) step.instruction.joins_warp |= joins_warp;
  } catch (const Unsupported& problem) {
    refusals_.add(problem, describe(file_.source_of(statement)));
  }
  statement_ = &statement;
}

const std::vector<Term>& Builder::terms(size_t count) const {
  if (terms().size() != count) fail(fmt::format("{} takes {}", statement_->name, count_of(count, "operand")));
  return terms();
}

Operand Builder::temporary(Type type) {
  const u32 number = routine_.registers.size();
  routine_.registers.push_back({type.words(), type.kind == 'p'});
  return type.kind == 'p' ? Operand::scalar(number) : Operand::vector(number, type.words());
}

Step& Builder::emit(Handler handler, std::vector<Operand> results, std::vector<Operand> sources, Cost cost, Role role) {
  for (Operand& result : results) result.modifiers.preserve = result.kind == Operand::Kind::Scalar;
  return add_step({{handler, std::move(results), std::move(sources)}, std::move(cost), role});
}

Step& Builder::add_step(Step step) {
  step.instruction.guard = guard_;
  step.named_array = named_array_.first == statement_ ? named_array_.second : 0;
  step.instruction.text = statement_->text;
  step.instruction.source = file_.source_of(*statement_);
  return routine_.steps.emplace_back(std::move(step));
}

const Operand& Builder::alloca_pointer() {
  needs_stack = true;
  return alloca_pointer_;
}

Step& Builder::emit(const Semantics& semantics, std::vector<Operand> results, std::vector<Operand> sources, Cost cost,
                    Role role) {
  for (size_t at = 0; at < results.size(); ++at) {
    results[at].format = semantics.results.at(at);
    if (results[at].words > words_of(results[at].format))
      fail("the result of `" + statement_->text + "` has too wide a register");
  }
  for (size_t at = 0; at < sources.size(); ++at) sources[at].format = semantics.sources.at(at);
  return emit(semantics.handler, std::move(results), std::move(sources), std::move(cost), role);
}

Step& Builder::emit_copy(const Operand& result, const Operand& source) {
  const Semantics& copier = result.words == 2 ? lanewise<copy<u64>> : lanewise<copy<u32>>;
  return emit(copier, {result}, {source}, side_by_side(Unit::Int, result.words), Role::Copy);
}

TimingOp& Builder::emit_wait() { return emit(no_effect, {}, {}, side_by_side(Unit::Control), Role::Ordered).waits; }

u32 Builder::new_label() {
  labels_.push_back(0);
  return labels_.size() - 1;
}

void Builder::branch_to(u32 label) {
  emit(branch_lanes, {}, {}, side_by_side(Unit::Branch)).exits = {
      .falls_through = guard_.kind != Operand::Kind::None, .jumps = true, .target = label};
}

u32 Builder::label_named(const std::string& name) {
  const std::optional<Symbol> found = find(name);
  if (!found || found->kind != Symbol::Kind::Label) fail("there is no label '" + name + "'");
  return found->address;
}

void Builder::emit_branch(const Term& label) { branch_to(label_named(label.name)); }

void Builder::emit_exit() {
  // An exit under a guard ends no basic block, but loads must not move above it.
  emit(exit_lanes, {}, {}, side_by_side(Unit::Control), Role::Ordered).exits.falls_through =
      guard_.kind != Operand::Kind::None;
}

void Builder::emit_return() {
  if (in_kernel_itself()) {
    emit_exit();
  } else {
    branch_to(frames_.back().return_label);
  }
}

void Builder::resolve_branches() {
  for (Step& step : routine_.steps) {
    if (!step.exits.jumps) continue;
    step.exits.target = labels_[step.exits.target];
    // As the real assembler does, turn a branch to an exit into an exit.
    const Step& target = routine_.steps[step.exits.target];
    if (target.instruction.handler != exit_lanes || target.exits.falls_through) continue;
    step.instruction.handler = exit_lanes;
    step.cost = target.cost;
    step.role = target.role;
    step.exits.jumps = false;
  }
}

void Builder::fail(const std::string& problem) const {
  throw InputError("{}:{}: {}", file_.name, statement_->line, problem);
}

}  // namespace heddle::ptx
