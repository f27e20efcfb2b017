// Turns a function of one lane into an instruction. `lanewise<add<u32>>` runs it in every lane, and
// `uniform<add<u32>>` once for the warp. The function's signature gives the operands: a `bool` is a lane of a
// mask, and a Flagged result has a mask as a second result.
#pragma once

#include <tuple>
#include <utility>

#include "isa/execute/operands.hpp"
#include "isa/semantics/bits.hpp"
#include "isa/semantics/short_float.hpp"

namespace heddle {

// A handler and the operands that it expects.
struct Semantics {
  Handler handler = nullptr;
  std::array<Format, 2> results{};
  std::array<Format, 6> sources{};
};

namespace detail {

template <class T> constexpr Format kFormat = sizeof(T) == 2 ? Format::B16 : Format::B32;
template <> inline constexpr Format kFormat<bool> = Format::Lanes;
template <> inline constexpr Format kFormat<i64> = Format::I64;
template <> inline constexpr Format kFormat<u64> = Format::U64;
template <> inline constexpr Format kFormat<f32> = Format::F32;
template <> inline constexpr Format kFormat<f64> = Format::F64;
template <class T> constexpr Format kFormat<Packed<T>> = Format::PackedB16;
template <> inline constexpr Format kFormat<FloatPair> = Format::PackedF32;
template <> inline constexpr Format kFormat<f16> = Format::F16;
template <> inline constexpr Format kFormat<bf16> = Format::BF16;
template <> inline constexpr Format kFormat<Packed<f16>> = Format::PackedF16;
template <> inline constexpr Format kFormat<Packed<bf16>> = Format::PackedBF16;

template <class T> constexpr std::array<Format, 2> kResultFormats = {kFormat<T>};
template <class T> constexpr std::array<Format, 2> kResultFormats<Flagged<T>> = {kFormat<T>, Format::Lanes};

template <class T>
concept HasFlag = requires(T result) { result.flag; };

template <class T>
T from_bits(u64 bits) {
  if constexpr (std::is_same_v<T, bool>) {
    return bits != 0;
  } else {
    return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
  }
}

template <class T>
auto to_bits(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return u32{value};
  } else {
    return std::bit_cast<BitsOf<T>>(value);
  }
}

template <class T>
RowPointers fetch(const Warp& warp, const Operand& operand, Rows& scratch) {
  if constexpr (std::is_same_v<T, bool>) {
    expand_mask(warp, read_mask(warp, operand), scratch.low);
    return {scratch.low.data(), nullptr};
  } else {
    return read_lanes(warp, operand, sizeof(T) == 8, scratch);
  }
}

template <class T>
T get(const RowPointers& rows, size_t lane) {
  if constexpr (sizeof(T) == 8) {
    return from_bits<T>(concatenate(rows.low[lane], rows.high[lane]));
  } else {
    return from_bits<T>(rows.low[lane]);
  }
}

template <class T>
void put(Rows& rows, size_t lane, T value) {
  rows.low[lane] = to_bits(value);
  if constexpr (sizeof(T) == 8) rows.high[lane] = to_bits(value) >> 32;
}

template <auto kFunction, class Signature = std::remove_const_t<decltype(kFunction)>>
struct Lifted;

template <auto kFunction, class Result, class... Sources>
struct Lifted<kFunction, Result (*)(Sources...)> {
  using Indices = std::index_sequence_for<Sources...>;

  // Inactive lanes are computed too, and dropped on writing, so no lane function may trap.
  template <size_t... kIndex>
  static void run_lanes(const Warp& warp, const Instruction& instruction, std::index_sequence<kIndex...> /*indices*/) {
    std::array<Rows, sizeof...(Sources)> scratch;
    const std::array sources = {fetch<Sources>(warp, instruction.sources[kIndex], scratch[kIndex])...};
    Rows values;
    [[maybe_unused]] Rows flags;
    const size_t lanes = warp.lanes();
    for (size_t lane = 0; lane < lanes; ++lane) {
      const Result result = kFunction(get<Sources>(sources[kIndex], lane)...);
      if constexpr (HasFlag<Result>) {
        put(values, lane, result.value);
        put(flags, lane, result.flag);
      } else {
        put(values, lane, result);
      }
    }
    if constexpr (std::is_same_v<Result, bool>) {
      write_mask(warp, instruction.results[0], compress_mask(warp, values.low));
    } else {
      write_lanes(warp, instruction.results[0], values);
    }
    if constexpr (HasFlag<Result>) write_mask(warp, instruction.results[1], compress_mask(warp, flags.low));
  }

  template <size_t... kIndex>
  static Result run_once(const Warp& warp, const Instruction& instruction, std::index_sequence<kIndex...> /*indices*/) {
    return kFunction(from_bits<Sources>(read_mask(warp, instruction.sources[kIndex]))...);
  }

  HEDDLE_VECTORISED static void in_every_lane(Warp& warp, const Instruction& instruction) {
    if (warp.active != 0 || kResultFormats<Result>[0] == Format::Lanes || HasFlag<Result>)
      run_lanes(warp, instruction, Indices{});
  }

  [[gnu::flatten]] static void once(Warp& warp, const Instruction& instruction) {
    const Result result = run_once(warp, instruction, Indices{});
    if constexpr (HasFlag<Result>) {
      write_uniform(warp, instruction.results[0], to_bits(result.value));
      write_uniform(warp, instruction.results[1], result.flag);
    } else {
      write_uniform(warp, instruction.results[0], to_bits(result));
    }
  }

  static void on_masks(Warp& warp, const Instruction& instruction) {
    write_mask(warp, instruction.results[0], run_once(warp, instruction, Indices{}));
  }

  static constexpr Semantics with(Handler handler) { return {handler, kResultFormats<Result>, {kFormat<Sources>...}}; }
  static constexpr Semantics with_masks() {
    return {on_masks, {Format::Lanes}, {std::pair{Format::Lanes, Sources{}}.first...}};
  }
};

}  // namespace detail

template <auto kFunction>
constexpr Semantics lanewise = detail::Lifted<kFunction>::with(detail::Lifted<kFunction>::in_every_lane);

// Here a `bool` is a condition code, zero or one.
template <auto kFunction>
constexpr Semantics uniform = detail::Lifted<kFunction>::with(detail::Lifted<kFunction>::once);

// Logic on predicates, all lanes at once. The function takes and gives whole masks.
template <auto kFunction>
constexpr Semantics maskwise = detail::Lifted<kFunction>::with_masks();

}  // namespace heddle
