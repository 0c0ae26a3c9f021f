#include "stages/names/features.h"

#include <algorithm>
#include <array>
#include <bit>

#include "text/strings.h"

namespace memx::names {
namespace {

constexpr uint64_t kHashSeed = 14695981039346656037ULL;
constexpr size_t kNeighbourhood = 6;

uint64_t hash_onto(uint64_t hash, std::string_view text) {
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(text::ascii_lower(c))) * 1099511628211ULL;
  return hash;
}

std::string_view mark_name(char gap) {
  switch (gap) {
    case ' ':
      return "space";
    case ',':
      return "comma";
    case ':':
      return "colon";
    case '\'':
      return "apostrophe";
    case '"':
      return "quote";
    case '(':
    case ')':
      return "bracket";
    case '.':
    case '!':
    case '?':
    case '\n':
      return "stop";
    default:
      return "other";
  }
}

// Capitals say little in a headline or a shout, and their lack says little where there are none.
std::string_view casing_around(const Words& words, NameSpan span) {
  size_t small = 0;
  size_t capital = 0;
  size_t needless = 0;
  const size_t end = std::min(span.end + kNeighbourhood, words.all.size());
  for (size_t i = span.first - std::min(span.first, kNeighbourhood); i < end; ++i) {
    const Word& word = words.all[i];
    if (i >= span.first && i < span.end) continue;
    small += static_cast<size_t>(word.shape == Shape::kLower);
    capital += static_cast<size_t>(word.capitalised());
    needless += static_cast<size_t>(word.capitalised() && !word.opens_sentence && word.span.size() > 1 &&
                                    word.is(kFunction | kOrdinary));
  }
  if (needless >= 2 || (needless == 1 && small <= 1)) return "headline";
  if (small == 0) return "alone";
  return capital == 0 && words.all[0].shape == Shape::kLower ? "uncased" : "cased";
}

// After "Dr." or "Mrs.", it does not matter what else the word may name.
bool follows_short_title(const Words& words, NameSpan span) {
  if (span.first == 0 || words.all[span.first].opens_sentence || !words.all[span.first].capitalised())
    return false;
  const Word& title = words.all[span.first - 1];
  return title.is(kTitle) && title.is(kAbbreviation) && title.shape == Shape::kTitle && span.size() == 1;
}

void add_inner_features(const Words& words, NameSpan span, std::string_view shape, Features& features) {
  const Word& first = words.all[span.first];
  const Word& last = words.all[span.end - 1];
  const auto name = bytes_of(words, span).of(words.text);
  const uint64_t known = span.size() == 1 ? first.classes & (kKnown | kAmbiguous) : known_classes(name);
  if ((known & kAmbiguous) != 0) {
    features.add_classes("maybe known", known & kKnown);
    features.add_classes("maybe known", known & kKnown, shape);
    features.add("ambiguous", first.opens_sentence ? "opening" : "inside", shape);
  } else if (known != 0) {
    features.add_classes("known", known);
    features.add("known", "any", shape);
    if (!std::has_single_bit(known)) features.add("known", "as several");
  } else if (span.size() == 1) {
    features.add_classes("only", first.classes & ~(kVerbsBefore | kWordsAfter));
    features.add(first.unlisted() ? "unknown" : "word", first.opens_sentence ? "opening" : "inside", shape);
    if (name.size() <= 3) features.add("short", shape, name.size() == 3 ? "3" : "2");
  } else {
    features.add_classes("first", first.classes & ~(kVerbsBefore | kWordsAfter));
    features.add_classes("last", last.classes & ~(kVerbsBefore | kWordsAfter));
    const auto begin = words.all.begin() + static_cast<ptrdiff_t>(span.first);
    const auto end = begin + static_cast<ptrdiff_t>(span.size());
    if (std::all_of(begin, end,
                    [](const Word& w) { return w.is(kOrdinary | kEveryday | kJargon | kFunction); }))
      features.add("all ordinary", first.opens_sentence ? "opening" : "inside");
    if (first.unlisted()) features.add("first", "unknown");
    if (last.unlisted()) features.add("last", "unknown");
    if (std::all_of(begin, end, [](const Word& w) {
          return w.unlisted() || w.is(kGivenName | kSurname | kParticle) || w.span.size() == 1;
        }))
      features.add("all personal", shape);
    if (first.is(kGivenName) && (last.unlisted() || last.is(kSurname | kGivenName)))
      features.add("full name");
    for (auto word = begin + 1; word != end; ++word) {
      if (word->gap != ' ') features.add("inner mark", mark_name(word->gap));
      if (word->is(kFunction)) {
        features.add("inner word", word->span.of(words.text));
        features.add_classes("head", (word - 1)->classes & (kTypeWords | kKnown | kTitle),
                             word->span.of(words.text));
      } else if (word + 1 != end) {
        features.add_classes("middle", word->classes & (kTypeWords | kKnown | kTitle | kJargon));
      }
    }
  }
  if (last.shape == Shape::kNumber) {
    features.add("number", is_year(words.at(span.end - 1)) ? "year" : "model");
  } else if (std::ranges::any_of(name, text::is_ascii_digit)) {
    features.add("digits");
  }
  if (known == 0 && span.size() == 1 && name.find_first_of("._") != std::string_view::npos)
    features.add("dotted");
}

void add_features_before(const Words& words, NameSpan span, Features& features) {
  const Word& first = words.all[span.first];
  if (span.first == 0) return features.add("before", "nothing");
  const Word& before = words.all[span.first - 1];
  if (first.gap != ' ') features.add("mark before", mark_name(first.gap));
  if (first.opens_sentence) return;
  if (first.gap != ' ' && first.gap != '.')
    return features.add_classes("before mark", before.classes & (kGreeting | kKin | kKnown));
  if (!before.is(kFunction)) {
    features.add_classes("before", before.classes & ~(kWordsAfter | kAbbreviation | kAmbiguous));
    if (before.capitalised() && !before.opens_sentence && !before.is(kTitle))
      features.add("before", "capital");
    return;
  }
  const auto link = words.at(span.first - 1);
  features.add("word before", link);
  if (const Word& last = words.all[span.end - 1];
      last.shape == Shape::kNumber && is_year(words.at(span.end - 1)))
    features.add("dated after", link);
  if (span.first < 2 || before.gap != ' ') return;
  const Word& earlier = words.all[span.first - 2];
  if (earlier.is(kFunction) || words.at(span.first - 2) == "name") {
    features.add("words before", words.at(span.first - 2), link);
  } else {
    features.add_classes("phrase before", earlier.classes & (kVerbsBefore | kKnown | kKin), link);
    if (earlier.capitalised() && !earlier.opens_sentence)
      features.add("phrase before", earlier.is(kTypeWords) ? "type word" : "capital", link);
  }
}

void add_features_after(const Words& words, NameSpan span, Features& features) {
  const Word& first = words.all[span.first];
  const bool last = span.end == words.all.size();
  const std::string_view mark = last ? "stop" : mark_name(words.all[span.end].gap);
  if (mark != "space") {
    const bool greeted = span.first > 0 && words.all[span.first - 1].is(kGreeting);
    features.add("mark after", mark);
    // Someone spoken to stands between marks.
    if (greeted || first.gap == ',' || first.opens_sentence)
      features.add("set apart", greeted ? "greeting" : first.gap == ',' ? "comma" : "opening", mark);
    if (mark == "comma" && words.all[span.end].is(kKnownLocation)) features.add("after", "region");
    return;
  }
  const Word& after = words.all[span.end];
  if (after.is(kFunction)) {
    features.add("word after", words.at(span.end));
    if (words.all[span.end - 1].is(kTypeWords) && span.end + 1 < words.all.size() &&
        words.all[span.end + 1].capitalised())
      features.add("goes on", words.at(span.end));
    if (first.opens_sentence && first.is(kAmbiguous | kOrdinary))
      features.add("everyday opening", words.at(span.end));
  } else {
    features.add_classes("after", after.classes & (kWordsAfter | kTypeWords | kOrdinary | kKnown));
    if (after.capitalised()) features.add("after", "capital");
    if (first.capitalised() && span.end + 1 < words.all.size() && words.all[span.end + 1].capitalised())
      features.add_classes("between names", after.classes & kWordsAfter);
    if (after.shape == Shape::kNumber) features.add("after", "number");
    if (after.shape == Shape::kLower && after.unlisted()) features.add("after", "unknown");
  }
}

// "Ann works at Acme in Leeds" and "Acme released Anvil 2" say what a name is even if nobody knows it.
void add_frame_features(const Words& words, NameSpan span, Features& features) {
  const auto& all = words.all;
  if (!all[span.first].capitalised()) return;
  const auto flows = [&](size_t first, size_t last) {
    return last < all.size() &&
           std::all_of(&all[first] + 1, &all[last] + 1, [](const Word& w) { return w.gap == ' '; });
  };
  const auto links = [&](size_t i) {
    return words.at(i) == "at" || words.at(i) == "for" || words.at(i) == "in";
  };
  if (flows(span.end - 1, span.end + 2) && all[span.end].is(kPersonDoes) && links(span.end + 1) &&
      all[span.end + 2].capitalised())
    features.add_classes("frame subject", all[span.end].classes & (kWorkVerb | kPlaceVerb));
  if (span.first < 2 || !flows(span.first - 2, span.first)) return;
  const Word& earlier = all[span.first - 2];
  if (earlier.capitalised() && all[span.first - 1].is(kOrganizationDoes) && all[span.first - 1].is(kUseVerb))
    features.add("frame release");
  if (earlier.is(kWorkVerb) && words.at(span.first - 1) == "at")
    features.add("frame employer", span.size() == 1 && all[span.first].unlisted() ? "unknown" : "");
  if (words.at(span.first - 1) != "in" || !earlier.capitalised()) return;
  size_t name = span.first - 2;
  while (name > 0 && span.first - name < kNeighbourhood && all[name - 1].capitalised()) --name;
  if (name > 0 && words.at(name - 1) == "at") features.add("frame site");
}

}  // namespace

void Features::add(std::string_view slot, std::string_view value, std::string_view other, float amount) {
  uint64_t hash = hash_onto(kHashSeed, slot);
  if (!value.empty()) hash = hash_onto(hash_onto(hash, "="), value);
  if (!other.empty()) hash = hash_onto(hash_onto(hash, "+"), other);
  values.push_back({hash, amount});
  if (!spell) return;
  std::string spelling(slot);
  if (!value.empty()) spelling.append("=").append(value);
  if (!other.empty()) spelling.append("+").append(other);
  std::ranges::transform(spelling, spelling.begin(), text::ascii_lower);
  spellings.push_back(std::move(spelling));
}

void Features::add_classes(std::string_view slot, uint64_t classes, std::string_view other) {
  for (; classes != 0; classes &= classes - 1) add(slot, class_name(classes), other);
}

void Features::clear() {
  values.clear();
  vector.clear();
  spellings.clear();
}

uint64_t feature_hash(std::string_view spelling) {
  return hash_onto(kHashSeed, spelling);
}

std::string_view shape_name(const Words& words, NameSpan span) {
  const Shape first = words.all[span.first].shape;
  const Shape last = words.all[span.end - 1].shape;
  if (first == Shape::kNumber) return "number";
  if (first == Shape::kLower) return "lower";
  if (last == Shape::kLower) return "falling";
  if (first == Shape::kMixed) return "mixed";
  return first == Shape::kUpper && last != Shape::kTitle ? "upper" : "title";
}

void add_own_features(const Words& words, NameSpan span, Features& features) {
  constexpr std::array<std::string_view, 4> kSizes{"1", "2", "3", "more"};
  const auto shape = shape_name(words, span);
  features.add("bias");
  features.add("shape", shape, kSizes.at(std::min(span.size(), kSizes.size()) - 1));
  if (follows_short_title(words, span)) return features.add("titled", shape);
  add_inner_features(words, span, shape, features);
}

void add_cue_features(const Words& words, NameSpan span, Features& features) {
  add_own_features(words, span, features);
  features.add("casing", casing_around(words, span), shape_name(words, span));
  add_features_before(words, span, features);
  add_features_after(words, span, features);
  add_frame_features(words, span, features);
}

}  // namespace memx::names
