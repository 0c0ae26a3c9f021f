#pragma once

#include <functional>

#include "base/input_files.h"
#include "input/input_settings.h"
#include "record/turn.h"

namespace memx {

using TurnHandler = std::function<void(Turn&&)>;

// Gives every turn to the first handler, in order, and calls the second while it waits for more.
using TurnSource = std::function<void(const TurnHandler&, const IdleHandler&)>;

// The turns of files in any format. Throws Error at once if the settings are wrong.
TurnSource turns_of_files(FileList files, InputSettings settings);

}  // namespace memx
