#include "resolve/choice.h"

#include <algorithm>
#include <span>
#include <string>

#include "resolve/name_lexicon.h"
#include "resolve/statement_lexicon.h"

namespace memx::resolve {
namespace {

using Stretch = std::span<const Word>;

struct Sides {
  Stretch taken;
  Stretch dropped;
};

bool skip(Stretch& words, const Phrases& phrases) {
  const int length = phrases.length_at(words);
  if (length > 0) words = words.subspan(length);
  return length > 0;
}

// Cuts the words short at the first of the phrases, and returns what was cut off.
Stretch cut_at(Stretch& words, const Phrases& phrases) {
  size_t at = std::min<size_t>(1, words.size());
  while (at < words.size() && phrases.length_at(words.subspan(at)) < 0) ++at;
  const Stretch rest = words.subspan(at);
  words = words.first(at);
  return rest;
}

Stretch cut_after(Stretch& words, const Phrases& phrases) {
  Stretch rest = cut_at(words, phrases);
  skip(rest, phrases);
  return rest;
}

Sides sides_of(const Gist& gist) {
  const auto& lexicon = statement_lexicon();
  Stretch words = gist.claim;
  bool negated = !gist.positive;
  const auto skip_to = [&] { words = words.subspan(!words.empty() && words[0].text == "to" ? 1 : 0); };
  // "Chose" may be followed by a thing or by a deed.
  if (Stretch rest = words; skip(rest, lexicon.deciding) && !rest.empty() &&
                            (lexicon.choosing.length_at(words) < 0 || rest[0].text == "to" ||
                             lexicon.negation.length_at(rest) > 0)) {
    if (negated) return {};  // "has not decided"
    words = rest;
    skip_to();
    negated = skip(words, lexicon.negation);
    skip_to();
  }
  cut_at(words, lexicon.reason);
  if (skip(words, lexicon.giving_up)) return negated ? Sides{} : Sides{.dropped = words};
  if (skip(words, lexicon.exchanging)) {
    const Stretch taken = cut_after(words, lexicon.before_new);
    return negated || taken.empty() ? Sides{} : Sides{taken, words};
  }
  const bool compares = skip(words, lexicon.choosing);
  if (!compares && !skip(words, lexicon.adopting)) return {};
  if (negated) return compares ? Sides{} : Sides{.dropped = words};
  Stretch dropped = gist.ruled_out;
  cut_at(dropped, lexicon.reason);
  if (dropped.empty() && compares) dropped = cut_after(words, lexicon.before_old);
  return {words, dropped};
}

// Half of "MySQL for orders and Redis for the cache" stands when the other half is undone.
bool names_a_second_thing(Stretch words) {
  return std::ranges::adjacent_find(words, [](const Word& word, const Word& next) {
           return next.capital && (word.text == "and" || next.after_comma);
         }) != words.end();
}

// "Postgres" is "PostgreSQL".
std::string thing_named(Stretch words) {
  const auto usual = usual_name("product", joined(words, ""));
  return usual.empty() ? joined(words, "") : joined(words_of(usual), "");
}

}  // namespace

Choice choice_of(const Record& memory, const Gist& gist, std::string_view holder) {
  const auto& lexicon = statement_lexicon();
  const bool is_decision = memory.type == "decision" ||
                           (memory.type == "correction" && lexicon.deciding.length_at(gist.claim) > 0);
  if (!is_decision && memory.type != "episodic" && (memory.type != "fact" || gist.positive)) return {};
  auto [taken, dropped] = sides_of(gist);
  if (dropped.empty() && (taken.empty() || !is_decision)) return {};
  const Words said = words_of(memory.evidence.empty() ? memory.content : memory.evidence.front().text);
  // "We don't use Redis" may mean not yet.
  if (memory.type == "fact" && !lexicon.no_more.occurs_in(said)) return {};

  const bool is_one_choice = is_decision && !names_a_second_thing(taken);
  const std::string own_purpose = joined(cut_at(dropped, lexicon.purpose));
  const std::string other_purpose = joined(cut_at(taken, lexicon.purpose));
  const std::string& purpose = own_purpose.empty() ? other_purpose : own_purpose;
  const bool is_joint =
      gist.belonging.empty() ? lexicon.together.occurs_in(said) : lexicon.group.is(gist.belonging);
  const auto key = [&](Stretch thing) {
    return thing.empty()
               ? 0
               : key_of({"choice", holder, is_joint ? "+" : joined(gist.belonging), thing_named(thing)});
  };
  return {.taken = is_one_choice ? key(taken) : 0,
          .dropped = key(dropped),
          .purpose = purpose.empty() ? 0 : key_of({purpose}),
          .refuses = is_decision && taken.empty()};
}

}  // namespace memx::resolve
