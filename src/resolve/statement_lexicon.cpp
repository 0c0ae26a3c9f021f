#include "resolve/statement_lexicon.h"

#include <algorithm>

#include "text/strings.h"
#include "text/table.h"

namespace memx::resolve {
namespace {

Matter read_matter(const text::TableSection& section, const StringSet& ignored) {
  StringMap<std::vector<std::string_view>> rows;
  for (const auto row : section.rows) {
    const size_t colon = row.find(':');
    std::ranges::copy(text::split(row.substr(colon + 1), ','),
                      std::back_inserter(rows[std::string(row.substr(0, colon))]));
  }
  const auto verbs = [&](const char* label) { return Phrases(rows[label], true, ignored); };
  const auto& value = rows.at("value");
  Matter matter{.name = section.name,
                .relation = rows["relation"].empty() ? "" : rows["relation"].front(),
                .types = {value.begin() + 1, value.end()},
                .holds = verbs("holds"),
                .implies = verbs("implies"),
                .begins = verbs("begins"),
                .ends = verbs("ends"),
                .perhaps = verbs("perhaps")};
  if (value.front() == "name") matter.value = Matter::Value::kName;
  if (value.front() == "number") matter.value = Matter::Value::kNumber;
  return matter;
}

StatementLexicon read_statement_lexicon() {
  StringMap<text::TableSection> sections;
  for (auto& section : text::read_table("resolve/statements.txt")) sections.emplace(section.name, section);
  StringSet ignored;
  for (const auto word : sections.at("ignored").items()) ignored.emplace(word);
  const auto plain = [&](const char* name) { return Phrases(sections.at(name).items(), false); };
  const auto verbs = [&](const char* name) { return Phrases(sections.at(name).items(), true, ignored); };
  StatementLexicon lexicon{.ignored = ignored,
                           .ignored_phrase = plain("ignored phrase"),
                           .negation = plain("negation"),
                           .ended = plain("ended"),
                           .stopped = verbs("stopped"),
                           .liking = verbs("liking"),
                           .disliking = verbs("disliking"),
                           .rather_than = plain("rather than"),
                           .switching = verbs("switching"),
                           .addition = plain("addition"),
                           .for_a_while = plain("for a while"),
                           .earlier_life = plain("earlier life"),
                           .end_of_the_day = plain("end of the day"),
                           .change = plain("change"),
                           .dating = plain("dating"),
                           .boundary = plain("boundary"),
                           .only_one = plain("only one"),
                           .attributes = plain("attributes"),
                           .favorite = plain("favorite"),
                           .preferring = verbs("preferring"),
                           .parting = verbs("parting"),
                           .replacement = plain("replacement"),
                           .number_words = plain("number words"),
                           .deciding = verbs("deciding"),
                           .adopting = verbs("adopting"),
                           .choosing = verbs("choosing"),
                           .no_more = plain("no more"),
                           .giving_up = verbs("giving up"),
                           .exchanging = verbs("exchanging"),
                           .before_new = plain("before the new"),
                           .before_old = plain("before the old"),
                           .purpose = plain("purpose"),
                           .reason = plain("reason"),
                           .group = plain("group"),
                           .together = plain("together"),
                           .roles = plain("roles"),
                           .present = plain("present"),
                           .changing = plain("changing"),
                           .one_of_several = plain("one of several"),
                           .naming = plain("naming")};
  for (const auto word : sections.at("relatives").items()) lexicon.relatives.emplace(word);
  for (const auto row : sections.at("same attributes").rows) {
    const auto names = text::split(row, ',');
    for (const auto name : names) lexicon.usual_attributes.emplace(name, names.front());
  }
  for (const auto row : sections.at("one of").rows) {
    const auto states = text::split(row, ',');
    for (const auto state : states) lexicon.states.emplace(state, states.front());
  }
  for (const auto row : sections.at("same verbs").rows) {
    lexicon.same_verbs.emplace_back(text::split(row, ','), true, ignored);
  }
  for (const auto& section : text::read_table("resolve/matters.txt")) {
    lexicon.matters.push_back(read_matter(section, ignored));
  }
  for (const auto& section : text::read_table("resolve/regions.txt")) {
    for (const auto region : section.items()) lexicon.regions.emplace(region);
  }
  return lexicon;
}

}  // namespace

const StatementLexicon& statement_lexicon() {
  static const StatementLexicon kLexicon = read_statement_lexicon();
  return kLexicon;
}

}  // namespace memx::resolve
