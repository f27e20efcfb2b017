// Loads, stores, atomics and fences.
#include "isa/execute/control.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/ptx/place.hpp"
#include "isa/semantics/atomic.hpp"

namespace heddle::ptx {
namespace {

MemoryMode mode_of(Builder& builder, Opcode& opcode, const Place& place, Type type, size_t values) {
  const std::optional<u32> vector = opcode.take_any({"v2", "v4"});
  const u8 elements = vector ? 2 << *vector : 1;
  if (type.kind == 'p') opcode.refuse();
  if (values != elements) builder.fail("the number of values does not match the instruction");
  return {.space = place.space,
          .element_bytes = static_cast<u8>(type.bytes()),
          .elements = elements,
          .sign_extend = type.kind == 's',
          .must_align = true,
          .offset = place.offset};
}

// How an access is ordered with those of other threads.
struct Ordering {
  bool strong = false;
  bool releases = false;
  bool within_block = false;
};

Ordering take_ordering(Opcode& opcode) {
  opcode.take("weak");
  const bool releases = opcode.take_any({"release", "acq_rel"}).has_value();
  const bool strong = opcode.take_any({"volatile", "relaxed", "acquire"}) || releases;
  return {strong, releases, opcode.take_any({"cta", "gpu", "sys"}) == 0U};
}

// A block's warps share a store log, so a fence among them has only to take time.
void emit_fence(Builder& builder, bool within_block) {
  builder.emit(within_block ? no_effect : fence, {}, {}, side_by_side(Unit::Control), Role::Ordered).waits.drains =
      true;
}

// An argument is not loaded: instructions read it from the constant bank.
void read_arguments(Builder& builder, const Place& place, Type type, const std::vector<Operand>& results) {
  u64 offset = place.offset;
  for (const Operand& result : results) {
    if (offset < place.symbol.address || offset + type.bytes() > place.symbol.address + place.symbol.bytes)
      builder.fail("this reads outside the parameter");
    Operand argument{.kind = Operand::Kind::Argument, .words = type.words(), .index = static_cast<u32>(offset)};
    if (type.bits < 32)
      argument.modifiers = {.select = type.bits == 8 ? Select::Byte0 : Select::Half0, .sign_extend = type.kind == 's'};
    if (result.words > type.words() && type.kind == 's') {
      builder.emit(lanewise<convert<i64, i32>>, {result}, {argument}, side_by_side(Unit::Int), Role::Copy);
    } else {
      builder.emit_copy(result, argument);
    }
    offset += type.bytes();
  }
}

// A call's parameter moves as a register does.
void cost_as_move(Step& step) {
  step.cost = side_by_side(Unit::Int);
  step.instruction.memory.must_align = false;
}

void decode_load(Builder& builder, Opcode& opcode) {
  const std::vector<Term>& terms = builder.terms(2 + take_cache_hints(opcode));
  const Type type = opcode.take_type();
  const Place place = place_of(builder, opcode, terms[1]);
  std::vector<Operand> results;
  for (const Term& value : values_in(terms[0])) results.push_back(builder.result(value, type));
  MemoryMode mode = mode_of(builder, opcode, place, type, results.size());
  if (place.symbol.kind == Symbol::Kind::KernelParameter) {
    read_arguments(builder, place, type, results);
    return;
  }
  const Ordering ordering = take_ordering(opcode);
  mode.bypass_l1 = opcode.take_any({"cg", "cv"}) || (ordering.strong && !ordering.within_block);
  // The other cache operators are hints about what to evict first.
  opcode.take_any({"ca", "cs", "lu"});
  opcode.take("nc");
  Step& step = builder.emit(load, results, {place.base, {}}, side_by_side(unit_of(place.space)),
                            ordering.strong ? Role::Ordered : Role::Load);
  step.instruction.memory = mode;
  step.exits.may_poll = ordering.strong || mode.bypass_l1;
  if (place.symbol.kind == Symbol::Kind::CallParameter) {
    cost_as_move(step);
    step.hidden_source = place.symbol.operand;
  } else if (place.space == Space::Constant && !place.base.is_register()) {
    step.role = Role::Copy;
  }
}

void decode_store(Builder& builder, Opcode& opcode) {
  const std::vector<Term>& terms = builder.terms(2 + take_cache_hints(opcode));
  const Type type = opcode.take_type();
  const Place place = place_of(builder, opcode, terms[0]);
  if (place.space == Space::Constant || place.symbol.kind == Symbol::Kind::KernelParameter)
    builder.fail("a kernel cannot write its parameters or constant memory");
  std::vector<Operand> sources = {place.base, {}};
  for (const Term& value : values_in(terms[1])) sources.push_back(builder.source(value, type));
  const Ordering ordering = take_ordering(opcode);
  opcode.take_any({"wb", "cg", "cs", "wt"});
  if (ordering.releases) emit_fence(builder, ordering.within_block);
  Step& step = builder.emit(store, {}, sources, side_by_side(unit_of(place.space)),
                            ordering.strong ? Role::Ordered : Role::Store);
  step.instruction.memory = mode_of(builder, opcode, place, type, sources.size() - 2);
  if (place.symbol.kind == Symbol::Kind::CallParameter) {
    cost_as_move(step);
    step.hidden_result = place.symbol.operand;
  }
}

void decode_atomic(Builder& builder, Opcode& opcode) {
  static const std::map<std::string, decltype(MemoryMode::combine)> kOperations = {
      {"add.u32", combine_with<add<u32>>},
      {"add.s32", combine_with<add<u32>>},
      {"add.u64", combine_with<add<u64>>},
      {"add.f32", combine_with<add_flushing>},
      {"add.f64", combine_with<add<f64>>},
      {"min.u32", combine_with<minimum<u32>>},
      {"min.s32", combine_with<minimum<i32>>},
      {"min.u64", combine_with<minimum<u64>>},
      {"min.s64", combine_with<minimum<i64>>},
      {"max.u32", combine_with<maximum<u32>>},
      {"max.s32", combine_with<maximum<i32>>},
      {"max.u64", combine_with<maximum<u64>>},
      {"max.s64", combine_with<maximum<i64>>},
      {"and.b32", combine_with<bit_and<u32>>},
      {"and.b64", combine_with<bit_and<u64>>},
      {"or.b32", combine_with<bit_or<u32>>},
      {"or.b64", combine_with<bit_or<u64>>},
      {"xor.b32", combine_with<bit_xor<u32>>},
      {"xor.b64", combine_with<bit_xor<u64>>},
      {"exch.b32", combine_with<exchange<u32>>},
      {"exch.b64", combine_with<exchange<u64>>},
      {"inc.u32", combine_with<increment_wrapping<u32>>},
      {"dec.u32", combine_with<decrement_wrapping<u32>>},
      {"add.f16", combine_with<in_doubles<add<f64>, f16, f16, f16>>},
      {"add.f16x2", add_pairs<f16>},
      {"cas.b16", compare_and_swap},
      {"cas.b32", compare_and_swap},
      {"cas.b64", compare_and_swap}};
  const size_t address_at = opcode.base() == "atom" ? 1 : 0;
  const Type type = opcode.take_type();
  const auto operation = std::ranges::find_if(kOperations, [&](const auto& row) {
    return row.first.ends_with("." + type.name()) && opcode.take(row.first.substr(0, row.first.find('.')));
  });
  if (operation == kOperations.end()) opcode.refuse();
  opcode.take("noftz");
  const bool compares = operation->second == compare_and_swap;
  const std::vector<Term>& terms = builder.terms(address_at + (compares ? 3 : 2) + take_cache_hints(opcode));
  const Place place = place_of(builder, opcode, terms[address_at]);
  std::vector<Operand> sources = {place.base, {}, builder.source(terms[address_at + (compares ? 2 : 1)], type)};
  if (compares) sources.push_back(builder.source(terms[address_at + 1], type));
  std::vector<Operand> results;
  if (address_at == 1) results.push_back(builder.result(terms[0], type));

  const Ordering ordering = take_ordering(opcode);
  if (ordering.releases) emit_fence(builder, ordering.within_block);
  Step& step = builder.emit(atomic, results, sources, side_by_side(unit_of(place.space)), Role::Ordered);
  step.instruction.memory = mode_of(builder, opcode, place, type, 1);
  const bool keeps_subnormals = operation->first == "add.f32" && place.space == Space::Shared;
  step.instruction.memory.combine = keeps_subnormals ? combine_with<add<f32>> : operation->second;
  step.exits.may_poll = true;
}

// These are hints that may be ignored, and a policy matters only to such hints.
void decode_prefetch(Builder& builder, Opcode& opcode) {
  opcode.take_any({"L1", "L2"});
  const size_t operands = opcode.base().starts_with("prefetch") ? 1 : 2;
  const Place place = place_of(builder, opcode, builder.terms(operands + take_cache_hints(opcode))[0]);
  builder.emit(no_effect, {}, {place.base}, side_by_side(Unit::Memory), Role::Ordered);
}

void decode_policy(Builder& builder, Opcode& opcode) {
  if (builder.terms().empty()) opcode.refuse();
  opcode.take_rest();
  builder.emit_copy(builder.result(builder.terms()[0], kDoubleWord), Operand::immediate(0));
}

void decode_fence(Builder& builder, Opcode& opcode) {
  opcode.take_any({"sc", "acq_rel", "acquire", "release"});
  const std::optional<u32> scope = opcode.take_any({"cta", "gl", "gpu", "sys"});
  if (!scope) opcode.refuse();
  emit_fence(builder, *scope == 0);
}

}  // namespace

bool decode_memory(Builder& builder, Opcode& opcode) {
  return dispatch({{"ld", decode_load},
                   {"ldu", decode_load},
                   {"st", decode_store},
                   {"atom", decode_atomic},
                   {"red", decode_atomic},
                   {"prefetch", decode_prefetch},
                   {"prefetchu", decode_prefetch},
                   {"applypriority", decode_prefetch},
                   {"discard", decode_prefetch},
                   {"createpolicy", decode_policy},
                   {"membar", decode_fence},
                   {"fence", decode_fence}},
                  builder, opcode);
}

}  // namespace heddle::ptx
