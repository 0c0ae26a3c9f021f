#pragma once

#include <functional>

#include "annotation/candidate.h"
#include "annotation/passage.h"
#include "memory/context.h"
#include "nlp/spacy/model.h"

namespace memx::memory {

struct Signs;

// Sees what each memory's confidence was worked out from.
using SignObserver = std::function<void(const MemoryCandidate&, const Signs&)>;

// The reason given for a clause that may hold a memory, but could not be made to stand alone.
inline constexpr std::string_view kNotWorded = "could not be worded";

// The memories and relations in a parsed passage. Call it for every passage of a conversation, in
// order. What was said but must not be kept comes back with a `reason`.
Claims read_claims(const Passage& passage, Context& context, const spacy::Model& model,
                   const SignObserver& observer = {});

}  // namespace memx::memory
