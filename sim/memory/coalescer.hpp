// Turns a warp's addresses into one request for each cache line that they touch.
#pragma once

#include "sim/memory/request.hpp"

namespace heddle {

// Appends copies of `pattern` with their line, words and repeats filled in.
void coalesce(const Access& access, Mask lanes, u32 line_bytes, const Request& pattern, std::vector<Request>& into);

// Tesla's rules, a half-warp at a time. Each request is one whole transaction. With `strict`, as on the G80, lanes
// share one only if each has its own place in an aligned run; otherwise those in the same segment do.
void coalesce_half_warps(const Access& access, bool strict, u32 line_bytes, const Request& pattern,
                         std::vector<Request>& into);

// As `coalesce`, for local memory, where the lanes' words are interleaved so that equal offsets are neighbours.
void coalesce_local(const Access& access, Address warp_base, u32 warp_size, u32 line_bytes, const Request& pattern,
                    std::vector<Request>& into);

}  // namespace heddle
