#pragma once

#include <functional>

#include "pipeline/extraction.h"
#include "record/turn.h"

namespace memx {

// Masks the turn's secrets, blanks what is not prose, and starts an extraction for each window.
void cut_into_passages(Turn&& turn, bool secret_was_asked, const std::function<void(Extraction&&)>& emit);

}  // namespace memx
