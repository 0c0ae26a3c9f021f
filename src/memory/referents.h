#pragma once

#include <string>
#include <string_view>

#include "memory/clauses.h"
#include "memory/context.h"
#include "record/turn.h"

namespace memx::memory {

struct Referent {
  const Mention* mention = nullptr;  // null if nothing fits
  bool near = false;                 // it was named in the clause before
  bool contested = false;            // something else fits nearly as well
};

// Who and what the words of one turn mean, given the turns before it.
class Referents {
 public:
  Referents(const Turn& turn, Context& context) : turn_(turn), context_(context) {}

  const std::string& speaker() const { return turn_.self; }
  // Empty when "you" could be any of several people.
  std::string_view hearer() const;
  // Whom "we" takes in besides the speaker, such as "their kids". Empty if nobody was named.
  std::string_view companions() const;
  // The name of the speaker's "sister" or "boss", if it was given.
  std::string_view name_of(std::string_view role) const;

  // For a pronoun, "there", or a stand-in noun as in "that movie".
  Referent resolve(const Word& word) const;
  const Mention* last_named_thing() const;
  // For "it" and "that movie", and also for "those kinds of movies".
  const Mention* resolve_topic(const Word& word) const;

  // Takes note of what a clause names, for the clauses after it.
  void note(const Clause& clause);

 private:
  void note_noun(const Word& noun, int weight);
  void note_acquaintance(const Word& role);
  void note_companions(const Word& noun, const Clause& clause);

  const Turn& turn_;
  Context& context_;
};

// The name given with a role: "my sister *Ingrid*", "a friend named *Sam*", "*Ana* is my dentist".
const Word* name_beside(const Word& role);

// "That movie", "this one": a noun that only points at something named before.
bool is_stand_in(const Word& noun);

bool is_human(const Word& noun);

}  // namespace memx::memory
