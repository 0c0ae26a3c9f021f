#pragma once

#include "memory/clauses.h"
#include "memory/mood.h"

namespace memx::memory {

// The words that carry a clause's claim, in the order of a plain sentence: subject, verb, the rest,
// and then what was said before the subject. Fillers, gush and names called out are gone.
Words essential_words(const Clause& clause, Mood mood);

// A clause in its own order, with the same cuts.
Words plain_words(const Clause& clause);

// A noun or a name that could tell one memory from another.
bool is_telling_noun(const Word& word);

}  // namespace memx::memory
