// AMD's code does not say which shared array an address belongs to. So for --check, the plug-in has the compiler send
// every access that is outside its array to this address.
#pragma once

namespace heddle {

constexpr unsigned kOverrunAddress = 0x3bad0000;

}  // namespace heddle
