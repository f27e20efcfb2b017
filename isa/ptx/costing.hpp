// PTX is not what runs. This estimates the machine code: copies and constants vanish, arithmetic fuses or moves
// into addresses, and neighbouring shared loads merge. It decides timing only, never what executes.
#pragma once

#include "isa/program/target.hpp"
#include "isa/ptx/step.hpp"

namespace heddle::ptx {

// What is left of one instruction.
struct Costed {
  Cost cost;
  Usage usage;
  u8 merged_bytes = 0;
};

std::vector<Costed> cost_routine(const Routine& routine, const ControlFlow& flow, const Target& target);

}  // namespace heddle::ptx
