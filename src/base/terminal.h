#pragma once

#include <string>
#include <string_view>

namespace memx {

// Whether the descriptor is a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);

// For standard output. NO_COLOR outranks CLICOLOR_FORCE, which outranks what the output is.
bool wants_colour();

// Users' text must not drive a terminal: control characters become '?', tabs and line ends a space.
std::string terminal_safe(std::string_view text);

}  // namespace memx
