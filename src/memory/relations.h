#pragma once

#include <vector>

#include "annotation/candidate.h"
#include "memory/draft.h"
#include "memory/referents.h"

namespace memx::memory {

// Adds the relations that an asserted clause states.
void find_relations(const Clause& clause, Mood mood, const Referents& referents,
                    std::vector<RelationCandidate>& relations);

}  // namespace memx::memory
