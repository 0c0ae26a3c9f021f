#pragma once

#include "memory/clauses.h"
#include "memory/mood.h"
#include "memory/referents.h"

namespace memx::memory {

// What a question about the hearer, or a proposal to them, would let a short answer mean.
// Its kind is `kNone` for anything else, a quiz question among them.
Prompt read_prompt(const Clause& clause, Mood mood, const Referents& referents);

}  // namespace memx::memory
