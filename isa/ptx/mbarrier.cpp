// Barrier objects in shared memory. Their 64 bits are opaque to a kernel, so the layout here is Heddle's own.
#include "isa/execute/control.hpp"
#include "isa/execute/memory_ops.hpp"
#include "isa/ptx/place.hpp"

namespace heddle::ptx {
namespace {

struct State {
  u64 pending : 21;
  u64 expected : 21;
  u64 unused : 21;
  u64 phase : 1;
};

u64 initial(u32 count) { return std::bit_cast<u64>(State{count, count, 0, 0}); }

template <bool kDrops>
u64 arrive(u64 old, u64 count, u64 /*expected*/) {
  auto state = std::bit_cast<State>(old);
  if (kDrops) state.expected -= count;
  state.pending -= count;
  if (state.pending == 0) state = {state.expected, state.expected, 0, state.phase ^ 1U};
  return std::bit_cast<u64>(state);
}

u32 pending_count(u64 token) { return std::bit_cast<State>(token).pending; }
bool parity_has_passed(u64 state, u32 parity) { return std::bit_cast<State>(state).phase != parity % 2; }
bool phase_has_passed(u64 state, u64 token) { return parity_has_passed(state, std::bit_cast<State>(token).phase); }

Step& access(Builder& builder, const Place& place, Handler handler, std::vector<Operand> results,
             std::vector<Operand> data) {
  data.insert(data.begin(), {place.base, {}});
  Step& step = builder.emit(handler, std::move(results), std::move(data), side_by_side(Unit::Shared), Role::Ordered);
  step.instruction.memory = {.space = place.space, .element_bytes = 8, .must_align = true, .offset = place.offset};
  return step;
}

void decode_test(Builder& builder, Opcode& opcode) {
  const bool by_parity = opcode.take("parity");
  const std::vector<Term>& terms = builder.terms(3);
  const Operand state = builder.temporary(kDoubleWord);
  Step& step = access(builder, place_of(builder, opcode, terms[1]), load, {state}, {});
  step.exits.may_poll = true;
  step.waits.wait_until[kCopyCounter] = 0;
  builder.emit(by_parity ? lanewise<parity_has_passed> : lanewise<phase_has_passed>,
               {builder.result(terms[0], kPredicate)},
               {state, builder.source(terms[2], by_parity ? kWord : kDoubleWord)}, side_by_side(Unit::Int));
}

}  // namespace

void emit_arrival(Builder& builder, const Place& place, const Operand& token, const Operand& count, bool drops) {
  access(builder, place, atomic, {token}, {count}).instruction.memory.combine = drops ? arrive<true> : arrive<false>;
}

void decode_mbarrier(Builder& builder, Opcode& opcode) {
  opcode.take("b64");
  opcode.take("cta");
  opcode.take_any({"release", "acquire", "relaxed"});
  if (const std::optional<u32> drops = opcode.take_any({"arrive", "arrive_drop"})) {
    opcode.take("noComplete");  // A promise, not a request.
    const bool counted = builder.terms().size() == 3;
    const std::vector<Term>& terms = builder.terms(counted ? 3 : 2);
    emit_arrival(builder, place_of(builder, opcode, terms[1]), builder.result(terms[0], kDoubleWord),
                 counted ? builder.source(terms[2], kWord) : Operand::immediate(1), *drops == 1);
  } else if (opcode.take_any({"test_wait", "try_wait"})) {
    decode_test(builder, opcode);
  } else if (opcode.take("pending_count")) {
    const std::vector<Term>& terms = builder.terms(2);
    builder.emit(lanewise<pending_count>, {builder.result(terms[0], kWord)}, {builder.source(terms[1], kDoubleWord)},
                 side_by_side(Unit::Int));
  } else if (const std::optional<u32> ends = opcode.take_any({"init", "inval"})) {
    const std::vector<Term>& terms = builder.terms(2 - *ends);
    const Operand state = builder.temporary(kDoubleWord);
    builder.emit(lanewise<initial>, {state}, {*ends == 0 ? builder.source(terms[1], kWord) : Operand{}},
                 side_by_side(Unit::Int));
    access(builder, place_of(builder, opcode, terms[0]), store, {}, {state});
  } else {
    opcode.refuse();
  }
}

}  // namespace heddle::ptx
