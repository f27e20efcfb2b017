#include "isa/ptx/builder.hpp"

#include <algorithm>

#include "isa/execute/control.hpp"
#include "isa/execute/cross_lane.hpp"
#include "isa/support/error.hpp"
#include "isa/support/text.hpp"

namespace heddle::ptx {
namespace {

// Far beyond what any GPU allows, and small enough to add up in 32 bits.
constexpr u64 kMostBytes = 1 << 28;
// CUDA's default stack is 1 KiB. Frames here are larger, as they hold the parameters too.
constexpr u32 kRecursionBytes = 2048;
constexpr u32 kAllocaBytes = 1024;

std::optional<Special> special_named(const std::string& name) {
  static const std::map<std::string, Special> kSpecials = [] {
    std::map<std::string, Special> specials = {{"%laneid", Special::Lane},
                                               {"%warpid", Special::WarpInBlock},
                                               {"%smid", Special::Core},
                                               {"%nsmid", Special::Cores},
                                               {"%clock", Special::Clock},
                                               {"%clock64", Special::Clock},
                                               {"%globaltimer", Special::Nanoseconds},
                                               {"%globaltimer_lo", Special::Nanoseconds},
                                               {"%lanemask_lt", Special::LanesBelow},
                                               {"%lanemask_le", Special::LanesUpTo},
                                               {"%lanemask_eq", Special::LaneBit},
                                               {"%lanemask_ge", Special::LanesFrom},
                                               {"%lanemask_gt", Special::LanesAbove},
                                               {"%dynamic_smem_size", Special::DynamicSharedBytes},
                                               {"%total_smem_size", Special::SharedBytes},
                                               {"%cluster_ctarank", Special::ClusterRank},
                                               {"%cluster_nctarank", Special::ClusterBlocks}};
    for (u32 axis = 0; axis < 3; ++axis) {
      const char letter = "xyz"[axis];
      specials[fmt::format("%tid.{}", letter)] = along(Special::ThreadX, axis);
      specials[fmt::format("%ntid.{}", letter)] = along(Special::BlockSizeX, axis);
      specials[fmt::format("%ctaid.{}", letter)] = along(Special::BlockX, axis);
      specials[fmt::format("%nctaid.{}", letter)] = along(Special::GridSizeX, axis);
      specials[fmt::format("%clusterid.{}", letter)] = along(Special::ClusterX, axis);
      specials[fmt::format("%nclusterid.{}", letter)] = along(Special::ClustersX, axis);
      specials[fmt::format("%cluster_ctaid.{}", letter)] = along(Special::InClusterX, axis);
      specials[fmt::format("%cluster_nctaid.{}", letter)] = along(Special::ClusterSizeX, axis);
    }
    for (size_t at = 0; at < kEnvironment.size(); ++at) specials[fmt::format("%envreg{}", at + 1)] = kEnvironment[at];
    return specials;
  }();
  const auto found = kSpecials.find(name);
  return found == kSpecials.end() ? std::nullopt : std::optional(found->second);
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
        .kind = Symbol::Kind::KernelParameter, .address = parameter.offset, .bytes = parameter.bytes};
  }
  if (entry.cluster[0] != 0 && target_.version < 90) refusals_.add({"clusters, which came with sm_90"}, entry.name);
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
  try {
    guard_ = {};
    if (statement.guard) guard_ = source(*statement.guard, kPredicate);
    require_instruction(statement.name, target_);
    Opcode opcode(statement.name);
    const bool known = decode_movement(*this, opcode) || decode_conversion(*this, opcode) ||
                       decode_memory(*this, opcode) || decode_control(*this, opcode) ||
                       decode_comparison(*this, opcode) || decode_async_copy(*this, opcode) ||
                       decode_matrix(*this, opcode) || decode_video(*this, opcode) || decode_arithmetic(*this, opcode);
    if (!known || !opcode.finished()) opcode.refuse();
  } catch (const Unsupported& problem) {
    refusals_.add(problem, describe(file_.source_of(statement)));
  }
}

void Builder::declare(const Declaration& variable) {
  if (variable.elements > kMostBytes || local_top_ > kMostBytes) fail(variable.name + " is too large");
  Scope& scope = frames_.back().scopes.back();
  if (variable.range != 0) {
    scope.ranges[variable.name] = &variable;
  } else if (variable.space == "reg") {
    scope.symbols[variable.name] = {.operand = temporary(variable.type)};
  } else if (variable.space == "shared") {
    scope.symbols[variable.name] = place_shared(variable);
  } else {
    Symbol symbol{.kind = Symbol::Kind::Memory,
                  .space = Space::Local,
                  .address = round_up<u64>(local_top_, variable.alignment),
                  .bytes = variable.bytes(),
                  .frame = frame_pointer_};
    if (variable.space == "param") {
      symbol.kind = Symbol::Kind::CallParameter;
      symbol.operand = temporary(kWord);
    }
    local_top_ = round_up<u64>(symbol.address + symbol.bytes, 4);
    kernel_.resources.local_bytes = std::max<u32>(kernel_.resources.local_bytes, local_top_);
    scope.symbols[variable.name] = symbol;
  }
}

Symbol Builder::place_shared(const Declaration& variable) {
  u32& used = kernel_.resources.shared_bytes;
  if (variable.elements > kMostBytes || used > kMostBytes) fail(variable.name + " is too large");
  if (variable.elements == 0) {
    dynamic_shared_alignment = std::max({dynamic_shared_alignment, variable.alignment, 16U});
    shared_offsets_[&variable] = layout_.dynamic_shared_base;
  } else if (!shared_offsets_.contains(&variable)) {
    shared_offsets_[&variable] = round_up(used, variable.alignment);
    used = shared_offsets_[&variable] + variable.bytes();
  }
  return {.kind = Symbol::Kind::Memory, .space = Space::Shared, .address = shared_offsets_[&variable]};
}

std::optional<Symbol> Builder::find(const std::string& name) {
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  std::vector<Scope>& scopes = frames_.back().scopes;
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
    if (const auto found = scope->symbols.find(name); found != scope->symbols.end()) return found->second;
    const auto range = scope->ranges.find(name.substr(0, digits));
    if (range != scope->ranges.end() && parse_integer(name.substr(digits)).value_or(~u64{0}) < range->second->range) {
      return scope->symbols[name] = {.operand = temporary(range->second->type)};
    }
  }
  const auto variable = std::ranges::find(file_.variables, name, &Declaration::name);
  if (variable == file_.variables.end()) return std::nullopt;
  if (variable->space == "shared") return place_shared(*variable);
  return Symbol{.kind = Symbol::Kind::Memory,
                .space = variable->space == "const" ? Space::Constant : Space::Global,
                .address = variables_.at(name).address};
}

Symbol Builder::symbol(const std::string& name) {
  if (const std::optional<Symbol> found = find(name)) return *found;
  if (const Address address = file_.address_of_function(name))
    return {.kind = Symbol::Kind::Memory, .address = address};
  throw Unsupported{fmt::format("'{}', which is not declared or is an unknown special register", name)};
}

const std::vector<Term>& Builder::terms(size_t count) const {
  if (terms().size() != count) fail(fmt::format("{} takes {}", statement_->name, count_of(count, "operand")));
  return terms();
}

bool Builder::emit_special(const std::string& name, const Operand& value) {
  const std::optional<Special> which = special_named(name);
  if (!which) return false;
  const std::vector sources = {Operand::immediate(static_cast<u64>(*which)), Operand::immediate(0)};
  // What is the same for the whole launch sits in the constant bank, which any instruction can read.
  if (*which < Special::BlockX) {
    emit(read_special, {value}, sources, side_by_side(Unit::Int), Role::Copy);
  } else if (*which == Special::Clock || *which == Special::Nanoseconds) {
    emit(read_special, {value}, sources, side_by_side(Unit::Int), Role::Ordered);
  } else {
    emit(read_special, {value}, sources, side_by_side(Unit::Special));
  }
  return true;
}

Operand Builder::source(const Term& term, Type type) {
  if (term.kind >= Term::Kind::Address) fail("expected a register or a number in `" + statement_->text + "`");
  if (term.kind != Term::Kind::Name) return Operand::immediate(literal_bits(term, type));
  if (term.name == "WARP_SZ") return Operand::immediate(kernel_.warp_size);
  if (special_named(term.name)) {
    const Operand value = temporary(term.name.ends_with("64") || term.name == "%globaltimer" ? kDoubleWord : kWord);
    emit_special(term.name, value);
    return value;
  }
  const Symbol found = symbol(term.name);
  if (found.kind == Symbol::Kind::Label) throw Unsupported{"the address of a label"};
  if (found.kind == Symbol::Kind::KernelParameter) {
    const Operand address = temporary(kDoubleWord);
    emit(read_special, {address},
         {Operand::immediate(static_cast<u64>(Special::ArgumentsAddress)),
          Operand::immediate(found.address + term.value)},
         side_by_side(Unit::Int), Role::Copy);
    return address;
  }
  if (found.frame.is_register()) {
    const Operand address = temporary(kDoubleWord);
    emit(lanewise<add<u64>>, {address}, {found.frame, Operand::immediate(found.address + term.value)},
         side_by_side(Unit::Int));
    return address;
  }
  if (found.kind != Symbol::Kind::Register) return Operand::immediate(found.address + term.value);
  Operand operand = found.operand;
  const bool is_predicate = operand.kind == Operand::Kind::Scalar;
  if (is_predicate != (type.kind == 'p') || (term.negated && !is_predicate) || term.value != 0 ||
      operand.words < type.words()) {
    fail(fmt::format("{} cannot be used as a .{} in `{}`", term.name, type.name(), statement_->text));
  }
  operand.modifiers.negate = term.negated;
  return operand;
}

Operand Builder::result(const Term& term, Type type) {
  if (term.name == "_") return {};
  if (term.kind != Term::Kind::Name || symbol(term.name).kind != Symbol::Kind::Register)
    fail("the result of `" + statement_->text + "` must be a register");
  return source(term, type);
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
