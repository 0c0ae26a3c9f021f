#include "resolve/holdings.h"

#include <algorithm>
#include <array>

#include "resolve/name_lexicon.h"
#include "resolve/pointing.h"
#include "resolve/statement_lexicon.h"
#include "text/strings.h"

namespace memx::resolve {
namespace {

using Act = Holding::Act;

std::span<const Word> before_boundary(std::span<const Word> words) {
  size_t end = 0;
  while (end < words.size() && (end == 0 || !words[end].after_comma) &&
         (words[end].capital || statement_lexicon().boundary.length_at(words.subspan(end)) < 0)) {
    ++end;
  }
  return words.first(end);
}

// "Denver" in "a flat in Denver with Tom".
std::span<const Word> first_name_in(std::span<const Word> words) {
  words = before_boundary(words);
  const auto is_name = [](const Word& word) { return word.capital && !is_a(word.text, kCalendar); };
  const auto begin = std::ranges::find_if(words, is_name);
  auto end = begin;
  while (end != words.end() &&
         (end->capital || (end->text == "of" && end + 1 != words.end() && end[1].capital)))
    ++end;
  return begin == end || end[-1].possessive ? std::span<const Word>() : std::span<const Word>(begin, end);
}

std::string type_of(const Record& memory, std::span<const Word> name) {
  std::string spelled;
  for (const Word& word : name) spelled.append(spelled.empty() ? "" : " ").append(word.source);
  return std::string(listed_type(memory, spelled));
}

// "Moved to Python" is no move.
bool is_of_other_type(const Record& memory, const Matter& matter, std::span<const Word> name) {
  const auto type = type_of(memory, name);
  return !type.empty() && std::ranges::count(matter.types, type) == 0;
}

// "I'm working at Starbucks today", "We moved to Boston when I was a kid", "I left Acme at 5pm".
bool leaves_matter_as_it_was(const Record& memory, const Matter& matter, Act act) {
  if (matter.relation.empty() || memory.evidence.empty()) return false;
  const auto& lexicon = statement_lexicon();
  const Words said = words_of(memory.evidence.front().text);
  const auto is_hour = [](const Word& word) {
    return has_digit(word.text) && (word.text.ends_with("am") || word.text.ends_with("pm"));
  };
  if (act == Act::kEnds) return lexicon.end_of_the_day.occurs_in(said) || std::ranges::any_of(said, is_hour);
  if (act == Act::kHolds) return memory.type == "context" && lexicon.for_a_while.occurs_in(said);
  return lexicon.earlier_life.occurs_in(said);
}

std::string value_in(std::span<const Word> words, const Record& memory, const Matter& matter, Act act) {
  if (matter.value == Matter::Value::kNumber) {
    const bool is_age = !words.empty() && words[0].text.size() <= 3 && has_digit(words[0].text) &&
                        (words.size() == 1 || joined(words.subspan(1)) == "years old");
    return is_age ? words[0].text : "";
  }
  if (matter.value == Matter::Value::kWords) {
    words = before_boundary(words);
    return joined(
        {words.begin(), std::ranges::find_if(words, [](const Word& w) { return is_a(w.text, kSmallWord); })});
  }
  const auto name = first_name_in(words);
  // "Works for Sarah" names a manager, not an employer.
  if (matter.relation == "works_at" && type_of(memory, name) == "person") return "";
  // The verbs that tell of a change have other senses too: "left a note at Acme".
  if (act != Act::kHolds && (name.data() != words.data() || is_of_other_type(memory, matter, name))) {
    if (act != Act::kBegins || matter.types.front() != "location" || is_of_other_type(memory, matter, name))
      return "";
  }
  return joined(name);
}

Holding make_holding(const Matter& matter, std::string_view holder, std::string value, Act act) {
  const bool is_place = !matter.types.empty() && matter.types.front() == "location";
  const bool is_region = is_place && statement_lexicon().regions.contains(value);
  return {matter_key(key_of({holder}), matter), std::move(value), act, is_place, is_region};
}

// "User's job is stressful" gives no other job, and "User's manager is Italian" no other manager.
bool is_value_of(std::span<const Word> attribute, std::span<const Word> value, const Record& memory) {
  const auto& lexicon = statement_lexicon();
  if (lexicon.roles.is(attribute)) {
    return std::ranges::any_of(std::array{&memory.subject, &memory.object}, [&](const std::string* name) {
      return joined(plain_words(*name)) == joined(value) && std::ranges::all_of(value, &Word::capital) &&
             (name == &memory.subject || listed_type(memory, *name) == "person");
    });
  }
  if (!lexicon.attributes.is(attribute)) return false;
  if (attribute[0].text != "email") return value[0].capital || has_digit(joined(value));
  return std::ranges::any_of(text::split(memory.content, ' '), [&](std::string_view word) {
    return word.find('@') != std::string_view::npos && joined(plain_words(word)) == joined(value);
  });
}

// "User's favorite color is blue", or "User changed their email to ...".
std::vector<Holding> attribute_of(const Record& memory, const Gist& gist, std::string_view holder) {
  const auto& lexicon = statement_lexicon();
  std::span<const Word> attribute = gist.belonging;
  std::span<const Word> value = gist.claim;
  Act act = gist.positive ? Act::kHolds : Act::kEnds;
  if (const int verb = lexicon.changing.length_at(value); verb > 0 && attribute.empty() && gist.positive) {
    const auto to = std::ranges::find(value, "to", &Word::text);
    if (to == value.end()) return {};
    attribute = {value.begin() + verb, to};
    value = {to + 1, value.end()};
    act = Act::kBegins;
  } else if (!gist.is_copular) {
    return {};
  }
  if (attribute.size() > 1 && lexicon.present.length_at(attribute) > 0) attribute = attribute.subspan(1);
  if (attribute.empty() || value.empty() || gist.liking) return {};
  const bool is_favorite = attribute.size() > 1 && lexicon.favorite.length_at(attribute) > 0;
  std::string name = is_favorite ? "favorite " + joined(attribute.subspan(1)) : joined(attribute);
  const bool is_plural = name.ends_with('s') && !name.ends_with("ss");
  if (is_favorite ? is_plural : !is_value_of(attribute, value, memory)) return {};
  if (const auto usual = lexicon.usual_attributes.find(name); usual != lexicon.usual_attributes.end())
    name = usual->second;
  // "User's name is Maya" and "User is called Maya" are one matter.
  const auto matter = std::ranges::find(lexicon.matters, name, &Matter::name);
  const uint64_t key = matter == lexicon.matters.end() ? key_of({"matter", holder, name})
                                                       : matter_key(key_of({holder}), *matter);
  return {{key, joined(value), act}};
}

}  // namespace

uint64_t matter_key(uint64_t whose, const Matter& matter) {
  return key_of({"matter", std::to_string(whose), matter.name});
}

bool Holding::has_value_of(const Holding& other) const {
  const auto opens = [](std::string_view whole, std::string_view part) {
    return whole.starts_with(part) && (whole.size() == part.size() || whole[part.size()] == ' ');
  };
  return opens(value, other.value) || opens(other.value, value);
}

std::vector<Holding> holdings_of(const Record& memory, const Gist& gist, std::string_view holder) {
  const auto& lexicon = statement_lexicon();
  std::vector<Holding> holdings = attribute_of(memory, gist, holder);
  const bool is_one = gist.belonging.empty() || lexicon.only_one.is(gist.belonging);
  const bool is_relative = gist.belonging.size() == 1 && lexicon.relatives.contains(gist.belonging[0].text);
  if (gist.liking || !(is_one || is_relative)) return holdings;
  const std::string whose =
      gist.belonging.empty() ? std::string(holder) : std::string(holder) + '\n' + joined(gist.belonging);
  const std::span<const Word> claim = gist.claim;
  if (is_one && gist.is_copular && (claim.size() == 1 || (claim.size() > 2 && claim[1].text == "to"))) {
    if (const auto state = lexicon.states.find(claim[0].text); state != lexicon.states.end()) {
      holdings.push_back(
          {key_of({"state", whose, state->second}), claim[0].text, gist.positive ? Act::kHolds : Act::kEnds});
    }
  }
  for (const Matter& matter : lexicon.matters) {
    for (auto [verbs, act] : {std::pair(&matter.holds, Act::kHolds),
                              {&matter.implies, Act::kHolds},
                              {&matter.begins, Act::kBegins},
                              {&matter.ends, Act::kEnds},
                              {&matter.perhaps, Act::kPerhaps}}) {
      const int length = verbs->length_at(claim);
      if (length < 0) continue;
      std::string value = value_in(claim.subspan(length), memory, matter, act);
      if (value.empty() || leaves_matter_as_it_was(memory, matter, act)) continue;
      if (!gist.positive) {
        // "Does not work at Acme on Fridays" ends nothing.
        const auto rest = claim.subspan(length);
        if (act != Act::kHolds || (joined(rest) != value && !std::ranges::all_of(rest, &Word::capital)))
          break;
        act = Act::kEnds;
      }
      holdings.push_back(make_holding(matter, whose, std::move(value), act));
      if (is_relative) holdings.back().of_relative = &matter;
      if (!is_one) holdings.back().matter = 0;
      break;
    }
  }
  return holdings;
}

std::vector<Holding> holdings_of(const Record& relation, std::string_view holder) {
  const auto& matters = statement_lexicon().matters;
  const auto matter = std::ranges::find(matters, relation.type, &Matter::relation);
  const Words object = plain_words(relation.object);
  if (matter == matters.end() || relation.type.empty() || object.empty()) return {};
  const auto comma =
      std::find_if(object.begin() + 1, object.end(), [](const Word& word) { return word.after_comma; });
  const Act act = relation.polarity == "negative" ? Act::kEnds : Act::kHolds;
  return {make_holding(*matter, holder, joined({object.begin(), comma}), act)};
}

}  // namespace memx::resolve
