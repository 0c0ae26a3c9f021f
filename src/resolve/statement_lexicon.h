#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/string_map.h"
#include "resolve/phrases.h"

namespace memx::resolve {

// A section of data/resolve/matters.txt.
struct Matter {
  enum class Value : uint8_t { kName, kWords, kNumber };

  std::string_view name;
  std::string_view relation;
  Value value = Value::kWords;
  std::vector<std::string_view> types;
  Phrases holds, implies, begins, ends, perhaps;
};

// The sections of data/resolve/statements.txt.
struct StatementLexicon {
  StringSet ignored;
  Phrases ignored_phrase, negation, ended, stopped, liking, disliking, rather_than, switching;
  Phrases addition, for_a_while, earlier_life, end_of_the_day;
  Phrases change, dating, boundary, only_one, attributes, favorite;
  Phrases preferring, parting, replacement, number_words;
  Phrases deciding, adopting, choosing, no_more, giving_up, exchanging, before_new, before_old, purpose,
      reason, group, together;
  Phrases roles, present, changing, one_of_several, naming;
  StringSet relatives;
  StringMap<std::string_view> usual_attributes;
  StringMap<std::string_view> states;  // each with the first of those that it excludes
  std::vector<Phrases> same_verbs;
  std::vector<Matter> matters;
  StringSet regions;
};

const StatementLexicon& statement_lexicon();

}  // namespace memx::resolve
