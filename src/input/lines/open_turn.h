#pragma once

#include <string_view>

#include "input/raw_turn.h"
#include "input/turn_builder.h"

namespace memx {

// Adds a line to a turn of many. Past the limit the turn stops growing, and is refused when it is built.
inline void append_line(RawTurn& turn, std::string_view line, char separator = '\n') {
  if (turn.content.size() > TurnBuilder::kMaxContentBytes) return;
  if (!turn.content.empty()) turn.content += separator;
  turn.content += line;
}

inline std::string_view trim_end(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t\n") + 1);
}

}  // namespace memx
