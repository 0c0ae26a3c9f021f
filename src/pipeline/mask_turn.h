#pragma once

#include <vector>

#include "record/turn.h"
#include "text/span.h"

namespace memx {

// Masks the secrets in the turn's content and in its kept fields. Returns those of the content, in order.
std::vector<Span> mask_turn(Turn& turn, bool secret_was_asked);

}  // namespace memx
