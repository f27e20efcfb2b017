// The two ways in which a run can fail. Messages say where, what, and what to do.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace heddle {

enum ExitStatus : std::uint8_t { kSuccess, kCheckFailed, kBadInput, kKernelFault };

// The user's files or options are wrong.
class InputError : public std::runtime_error {
 public:
  template <class... Values>
  explicit InputError(fmt::format_string<Values...> message, Values&&... values)
      : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)) {}
};

// What a GPU's runtime tells apart.
enum class FaultCause : std::uint8_t { Other, BadAddress, Misaligned, Assertion, CycleLimit };

// The kernel did something that a GPU would stop it for, or will never finish.
class KernelFault : public std::runtime_error {
 public:
  explicit KernelFault(const std::string& message, FaultCause of_cause = FaultCause::Other)
      : std::runtime_error(message), cause(of_cause) {}

  FaultCause cause;
};

}  // namespace heddle
