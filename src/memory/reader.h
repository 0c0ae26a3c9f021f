#pragma once

#include "annotation/candidate.h"
#include "annotation/passage.h"
#include "memory/context.h"
#include "nlp/spacy/model.h"

namespace memx::memory {

// The memories and relations in a parsed passage. Call it for every passage of a conversation, in
// order. What was said but must not be kept comes back with a `reason`.
Claims read_claims(const Passage& passage, Context& context, const spacy::Model& model);

}  // namespace memx::memory
