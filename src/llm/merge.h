#pragma once

#include "llm/escalation.h"
#include "llm/grounding.h"
#include "pipeline/extraction.h"

namespace memx::llm {

// Combines the LLM's candidates for an excerpt with the local ones, as the strategy says.
void merge_proposals(Proposals proposals, Span excerpt, const Escalation& escalation, Extraction& extraction);

}  // namespace memx::llm
