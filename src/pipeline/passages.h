#pragma once

#include <functional>

#include "pipeline/extraction.h"
#include "record/turn.h"

namespace memx {

// Masks the turn's secrets, blanks what is not prose, and starts an extraction for each window.
void cut_into_passages(Turn&& turn, const std::function<void(Extraction&&)>& emit,
                       bool secret_was_asked = false);

}  // namespace memx
