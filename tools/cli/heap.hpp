// The host's memory, as the command line wants it. A program under `heddle exec` keeps its own settings.
#pragma once

namespace heddle {

// A chip's state is megabytes that are all visited in every window, which is too much for the host's TLB. This extends
// the heap once, by pages that cost nothing until they are touched, and asks for those to be huge.
void ask_for_huge_pages();

}  // namespace heddle
