#pragma once

#include <optional>

#include "memory/restatement.h"

namespace memx::memory {

// The words without what misleads a parser that learned from print: hesitations, repeats, false
// starts, and the "nick:" that opens a chat line. Nothing if they hold none of these.
std::optional<Restatement> without_stumbles(std::span<const Word> words,
                                            std::span<const std::string> speakers);

}  // namespace memx::memory
