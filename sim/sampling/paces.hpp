// How far each warp goes in a skip.
#pragma once

#include <vector>

#include "isa/support/types.hpp"

namespace heddle {

// The operations run over some stretch in each place for a warp, core after core.
struct Paces {
  std::vector<f64> work;
  size_t cores = 0;

  size_t places_in_core() const { return work.size() / cores; }
  std::vector<f64> by_core() const;

  // Much of how paces differ is chance, and a skip that multiplied it would pull apart warps that share lines and
  // rows. So cores, and the warps within each, keep only as much of their differences as the earlier paces predict.
  Paces lasting_part(const Paces& earlier) const;

  // What makes each place's lead over the slowest `factor` times as long, less any whole blocks of `period` operations.
  Paces longer_leads(f64 factor, f64 period) const;
};

}  // namespace heddle
