#pragma once

#include <optional>

#include "annotation/candidate.h"
#include "memory/tree.h"

namespace memx::memory {

// "So we go for rubber then": a group settles most things in talk too broken to reword, so the sentence is
// quoted, as a decision that lies under the default threshold.
std::optional<MemoryCandidate> quote_agreement(const Tree& tree, std::string_view speaker);

}  // namespace memx::memory
