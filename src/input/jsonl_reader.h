#pragma once

#include "input/turn_reader.h"

namespace memx {

// One turn a line, as a JSON object.
const TurnReader& jsonl_reader();

}  // namespace memx
