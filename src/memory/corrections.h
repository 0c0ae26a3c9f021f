#pragma once

#include <optional>

#include "annotation/candidate.h"
#include "memory/clauses.h"
#include "memory/context.h"
#include "memory/restatement.h"

// The three ways in which people put something right.
namespace memx::memory {

// "No, that's wrong. I'm a paralegal.": whether a clause replaces what was said before.
// `words` are all those of the turn.
bool sets_right(const Clause& clause, std::span<const Word> words, const Context& context);

// "Sorry, I meant Boston, not Austin.": the speaker's earlier statement with the new words in it.
std::optional<Restatement> amend_statement(Sentence sentence, std::string_view speaker,
                                           const Context& context);

// "No, I meant in 2016.": the user asks again, because the assistant answered something else.
std::optional<MemoryCandidate> amend_question(std::span<const Word> words, std::string_view speaker,
                                              const Context& context);

}  // namespace memx::memory
