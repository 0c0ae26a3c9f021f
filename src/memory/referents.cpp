#include "memory/referents.h"

#include "memory/inflect.h"
#include "text/unicode.h"

namespace memx::memory {
namespace {

using Sort = Mention::Sort;

constexpr size_t kMentionsKept = 12;
constexpr size_t kAcquaintancesKept = 16;
constexpr uint32_t kTurnsThingsLast = 2;
constexpr uint32_t kTurnsPeopleLast = 6;

// A mention's claim on a pronoun is its weight, less a toll for each clause since.
constexpr int kObjectWeight = 12;
constexpr int kSubjectWeight = 11;
constexpr int kObliqueWeight = 8;
constexpr int kEmbeddedWeight = 5;
constexpr int kTollPerClause = 4;
constexpr int kLeastClaim = -2;
constexpr int kClearLead = 4;

bool fits(const Word& word, const Mention& mention) {
  const auto form = word.form;
  const bool creature = mention.sort == Sort::kPerson || mention.sort == Sort::kAnimal;
  if (form == "he" || form == "him" || form == "his") {
    return !mention.plural && (creature || mention.sort == Sort::kMan);
  }
  if (form == "she" || form == "her") return !mention.plural && (creature || mention.sort == Sort::kWoman);
  if (form == "they" || form == "them" || form == "their") return mention.plural;
  if (form == "there") return mention.sort == Sort::kPlace;
  if (word.is_noun()) return mention.named && mention.sort == Sort::kThing;
  return !mention.plural && (mention.sort == Sort::kThing || mention.sort == Sort::kPlace ||
                             (mention.sort == Sort::kAnimal && !mention.named));
}

Sort sort_of(const Word& noun) {
  const Word& role = noun.dep == Dep::kAppos ? *noun.head : noun;
  if (role.is("pet")) return Sort::kAnimal;
  if (role.is("female") || noun.leftmost->is("female")) return Sort::kWoman;
  if (role.is("male") || noun.leftmost->is("male")) return Sort::kMan;
  if (is_human(noun)) return Sort::kPerson;
  const bool after_place_word = noun.dep == Dep::kPobj && noun.head->is("place marker");
  const bool visited = noun.dep == Dep::kDobj && noun.head->lemma == "visit";
  return noun.is_a("location") || after_place_word || visited ? Sort::kPlace : Sort::kThing;
}

bool is_title_word(const Word& word) {
  return text::starts_upper(word.text) && word.form != "i" && (!word.starts_sentence || word.is_name());
}

// The whole of a name or title, which the parse often takes apart: "The Shape of Water".
std::span<const Word> whole_name(const Word& noun) {
  const Word* first = &noun;
  const Word* last = &noun;
  const auto continues = [&](const Word& word) {
    if (noun.entity != nullptr && word.entity != nullptr) return word.entity == noun.entity;
    return !noun.is_a("person") && is_title_word(word);
  };
  while (!first->starts_sentence && continues(first->at(-1))) --first;
  for (;;) {
    int step = 1;
    while (step < 3 && last->at(step).is("title link") && last->at(step).form != "and") ++step;
    if (!continues(last->at(step)) || last->at(step).starts_sentence) break;
    last += step;
  }
  return {first, last + 1};
}

// A noun with just the words that sort it: "pottery class" from "this great pottery class in town".
std::span<const Word> bare_phrase(const Word& noun) {
  const Word* first = &noun;
  for (;; --first) {
    const Word& before = first->at(-1);
    const bool sorts = before.dep == Dep::kCompound || before.dep == Dep::kNmod || before.tag == Tag::kHYPH ||
                       (before.dep == Dep::kAmod && !before.is("praise") && !before.is("ordering")) ||
                       (first->tag == Tag::kHYPH && !before.space_after);
    if (!sorts || !noun.covers(before)) break;
  }
  if (first->tag == Tag::kHYPH) ++first;
  return {first, &noun + 1};
}

std::string as_written(std::span<const Word> words) {
  std::string written(words.front().starts_sentence && !words.front().is_name() ? words.front().form
                                                                                : words.front().text);
  for (const Word& word : words.subspan(1))
    written.append(word.at(-1).space_after ? " " : "").append(word.text);
  return written;
}

// How prominent a noun is in its clause; 0 if a pronoun would not pick it up.
int weight_of(const Word& noun, const Clause& clause) {
  const bool is_activity = noun.tag == Tag::kVBG && noun.first_child == nullptr && !noun.is_auxiliary();
  if (!noun.is_noun() && !noun.is("third person") && !is_activity) return 0;
  if (noun.is("vague") || noun.is("sentiment") || noun.is("time noun")) return 0;
  if (&noun == clause.verb) return noun.is_a("person") || is_activity ? 0 : kObjectWeight;
  const Word* verb = noun.head;
  if (noun.dep == Dep::kPobj || noun.dep == Dep::kPcomp) verb = verb->head;
  if (verb == nullptr) return kObliqueWeight;
  const bool in_main = verb == clause.verb ||
                       (verb->head == clause.verb && verb->dep != Dep::kAdvcl && !verb->is_noun()) ||
                       verb->is("vague") || verb->is("sentiment");
  if (noun.is_subject()) return in_main ? kSubjectWeight : kEmbeddedWeight;
  if (noun.dep == Dep::kDobj || noun.dep == Dep::kXcomp) return in_main ? kObjectWeight : kObliqueWeight;
  if (noun.dep == Dep::kAttr) return clause.subject != nullptr && clause.subject->is_wh() ? kObjectWeight : 0;
  if (noun.dep != Dep::kPobj && noun.dep != Dep::kPcomp) return 0;
  if (!in_main) return kEmbeddedWeight;
  return verb->has(Dep::kDobj) ? kObliqueWeight : kObjectWeight;
}

}  // namespace

bool is_human(const Word& noun) {
  return noun.is_a("person") || noun.is("kin") || noun.is("associate") || noun.is("female") ||
         noun.is("male");
}

bool is_stand_in(const Word& noun) {
  const Word& determiner = noun.at(-1);
  return noun.is("stand-in") && !noun.is_plural() && !noun.is_verb() && noun.rightmost == &noun &&
         noun.dep != Dep::kCompound && (determiner.is("demonstrative") || determiner.form == "the");
}

const Word* name_beside(const Word& role) {
  const auto is_name = [](const Word* word) {
    return word != nullptr && word->is_name() && !word->is_a("location");
  };
  if (role.dep == Dep::kCompound && role.head->is_a("person")) return role.head;
  if (const Word* name = role.child(Dep::kAppos); is_name(name)) return name;
  if (role.dep == Dep::kAppos && role.head->is_a("person")) return role.head;
  if (role.at(1).is_a("person")) return &role.at(1);
  if (const Word* naming = role.child(Dep::kAcl); naming != nullptr && naming->is("naming")) {
    if (is_name(&naming->at(1))) return &naming->at(1);
  }
  if (role.head == nullptr || role.head->lemma != "be" || role.head->has(Dep::kNeg)) return nullptr;
  const Word* other = role.dep == Dep::kAttr ? role.head->subject()
                      : role.is_subject()    ? role.head->child(Dep::kAttr)
                                             : nullptr;
  return other != nullptr && other->is_a("person") ? other : nullptr;
}

std::string_view Referents::hearer() const {
  if (context_.has_assistant && turn_.role != Role::kAssistant) return "the assistant";
  if (context_.speakers.size() == 2) return context_.speakers.front();
  return turn_.role == Role::kUser ? "the assistant" : "";
}

std::string_view Referents::companions() const {
  const Remark& known = context_.companions;
  const bool fresh = known.speaker == turn_.self && known.turn + kTurnsThingsLast >= context_.turn;
  return fresh ? std::string_view(known.text) : "";
}

std::string_view Referents::name_of(std::string_view role) const {
  for (const auto& known : context_.acquaintances) {
    if (known.speaker == turn_.self && known.role == role) return known.name;
  }
  return {};
}

Referent Referents::resolve(const Word& word) const {
  const bool is_personal = word.form.starts_with('h') || word.form == "she";
  const int toll = is_personal || word.is_noun() ? 1 : kTollPerClause;
  Referent best;
  int best_claim = kLeastClaim - 1;
  int rival_claim = best_claim - kClearLead;
  for (const auto& mention : context_.mentions) {
    const uint32_t lasts = toll == 1 ? kTurnsPeopleLast : kTurnsThingsLast;
    if (mention.turn + lasts < context_.turn || !fits(word, mention)) continue;
    const int distance = static_cast<int>(context_.clause - mention.clause);
    const int claim = mention.weight - toll * distance;
    if (claim >= best_claim) {
      if (best.mention != nullptr) rival_claim = best_claim;
      best = {.mention = &mention, .near = distance == 0};
      best_claim = claim;
    } else {
      rival_claim = std::max(rival_claim, claim);
    }
  }
  best.contested = best_claim - rival_claim < kClearLead;
  return best;
}

const Mention* Referents::last_named_thing() const {
  return resolve(Word{.form = "movie", .pos = Pos::kNoun}).mention;
}

const Mention* Referents::resolve_topic(const Word& word) const {
  if (word.is("third person")) return resolve(word).mention;
  const bool plural =
      word.is_plural() || word.rightmost->is_plural() || word.is("vague") || word.form == "genre";
  return plural ? resolve(Word{.form = "they", .pos = Pos::kPron}).mention : last_named_thing();
}

void Referents::note(const Clause& clause) {
  std::vector<Mention> carried;
  std::vector<std::pair<const Word*, int>> nouns;
  for (const Word* word : clause.words) {
    if (word->is("kin") || word->is("associate") || word->is("pet")) note_acquaintance(*word);
    if (word->is_noun() && (is_human(*word) || word->is("pet"))) note_companions(*word, clause);
    const int weight = weight_of(*word, clause);
    if (weight == 0) continue;
    const bool points_back = word->is("third person") || is_stand_in(*word);
    if (const Mention* meant = points_back ? resolve(*word).mention : nullptr) {
      carried.push_back(*meant);
      carried.back().weight = std::max(weight, kSubjectWeight) + 1;
    } else if (!word->is("third person")) {
      nouns.emplace_back(word, weight);
    }
  }
  // "That's great!" leaves the topic as it was; "I went swimming" changes it, though it names nothing.
  const bool moves_on = clause.subject != nullptr && clause.subject->is_first_person() &&
                        !clause.verb->is("stative") && !clause.only_frames;
  if (moves_on || !nouns.empty() || !carried.empty()) ++context_.clause;
  for (const auto& [noun, weight] : nouns) note_noun(*noun, weight);
  for (auto& mention : carried) {
    std::erase_if(context_.mentions, [&](const Mention& old) { return old.words == mention.words; });
    mention.clause = context_.clause;
    mention.turn = context_.turn;
    push_bounded(context_.mentions, std::move(mention), kMentionsKept);
  }
}

void Referents::note_noun(const Word& noun, int weight) {
  Mention mention{.sort = sort_of(noun), .weight = weight, .clause = context_.clause, .turn = context_.turn};
  const Word* name = noun.is_name() ? &noun : name_beside(noun);
  if (name == nullptr && noun.is("stand-in") && is_title_word(noun.at(1))) name = &noun.at(1);
  if (name != nullptr) {
    mention.words = as_written(whole_name(*name));
    mention.named = true;
    if (name->entity != nullptr) mention.entity = {name->entity->type, name->entity->name};
    if (mention.words == turn_.self || mention.words == hearer()) return;
  } else {
    mention.plural = noun.is_plural();
    mention.words = as_written(bare_phrase(noun));
    const Word* owner = noun.child(Dep::kPoss);
    if (owner != nullptr && (owner->is_first_person() || owner->is("hearer"))) {
      mention.owner = owner->is("hearer") ? hearer() : turn_.self;
      if (mention.owner.empty()) return;
    } else if (owner != nullptr && owner->is_name()) {
      mention.words.insert(0, possessive(as_written(whole_name(*owner))) + " ");
    } else if (noun.dep == Dep::kDobj && noun.head->is("acquiring") && noun.head->subject() != nullptr &&
               noun.head->subject()->is_first_person()) {
      mention.owner = turn_.self;
    } else if (owner != nullptr || noun.has(Dep::kDet) || noun.has(Dep::kNummod)) {
      mention.words.insert(0, "the ");
    }
  }
  // "The class" is still "the pottery class".
  const auto same = std::find_if(context_.mentions.begin(), context_.mentions.end(), [&](const Mention& old) {
    return old.words == mention.words || (!mention.named && noun.leftmost->form == "the" &&
                                          noun.leftmost + 1 == &noun && old.words.ends_with(noun.text));
  });
  if (same != context_.mentions.end()) {
    if (mention.owner.empty()) mention.owner = same->owner;
    mention.words = same->words;
    context_.mentions.erase(same);
  }
  push_bounded(context_.mentions, std::move(mention), kMentionsKept);
}

void Referents::note_acquaintance(const Word& role) {
  const Word* name = name_beside(role);
  if (name == nullptr || role.is_plural()) return;
  const Word* owner = (role.dep == Dep::kCompound ? name : &role)->child(Dep::kPoss);
  if (owner == nullptr || !owner->is_first_person()) return;
  const auto written = as_written(whole_name(*name));
  for (auto& known : context_.acquaintances) {
    if (known.speaker != turn_.self || known.role != role.lemma) continue;
    if (known.name != written) known.name.clear();
    return;
  }
  // One has many friends, so "my friend" need not be the last one named.
  if (role.lemma == "friend" || role.lemma == "colleague") return;
  push_bounded(context_.acquaintances, {turn_.self, std::string(role.lemma), written}, kAcquaintancesKept);
}

void Referents::note_companions(const Word& noun, const Clause& clause) {
  const Word* partner = noun.dep == Dep::kConj ? noun.head : noun.child(Dep::kConj);
  const bool joined = partner != nullptr && partner->is("speaker");
  const bool by_speaker = clause.subject != nullptr && clause.subject->is("speaker");
  const bool taken_along = by_speaker && ((noun.dep == Dep::kPobj && noun.head->form == "with") ||
                                          (noun.dep == Dep::kDobj && noun.head->lemma == "take"));
  if (!joined && !taken_along) return;
  const auto words = noun.is_name() ? as_written(whole_name(noun)) : "their " + as_written(bare_phrase(noun));
  context_.companions = {.speaker = turn_.self, .text = words, .turn = context_.turn};
}

}  // namespace memx::memory
