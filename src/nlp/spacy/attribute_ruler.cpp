#include "nlp/spacy/attribute_ruler.h"

#include <bit>

#include "text/unicode.h"

namespace memx::spacy {
namespace {

void add_passes(RuleMask& mask, const RuleMask& more) {
  for (size_t i = 0; i < mask.own.size(); ++i) {
    mask.own[i] |= more.own[i];
    mask.neighbour[i] |= more.neighbour[i];
  }
}

void apply_rule(const Rule& rule, Token& token, Form& form) {
  if (rule.tag != kNone) token.tag = static_cast<Tag>(rule.tag);
  if (rule.pos != kNone) token.pos = static_cast<Pos>(rule.pos);
  if (rule.dep != kNone) token.dep = static_cast<Dep>(rule.dep);
  if (rule.form != kNone) form = static_cast<Form>(rule.form);
  if (rule.lemma[0] != '\0') token.lemma = rule.lemma.data();
}

}  // namespace

AttributeRuler::AttributeRuler(const nlp::ModelFile& file)
    : rules_(file.array<Rule>("ruler.rules")),
      by_tag_(file.array<RuleMask>("ruler.by_tag")),
      by_dep_(file.array<RuleMask>("ruler.by_dep")),
      by_space_(file.array<RuleMask>("ruler.by_space")),
      by_any_word_(file.array<RuleMask>("ruler.by_any_word").front()),
      by_word_(file.text("ruler.by_word")),
      lemmatizer_(file) {
  auto patterns = file.text("ruler.patterns");
  for (const auto& mask : file.array<RuleMask>("ruler.by_pattern"))
    by_pattern_.emplace_back(take_field(patterns), mask);
}

RuleMask AttributeRuler::rules_for(const Word& word) const {
  RuleMask mask = by_any_word_;
  if (const auto listed = by_word_.find(word.lower)) add_passes(mask, value_of<RuleMask>(*listed));
  if (text::is_ascii(word.lower)) {  // as the patterns are, and other text may be malformed
    for (const auto& [pattern, passes] : by_pattern_) {
      if (pattern.search(word.lower)) add_passes(mask, passes);
    }
  }
  return mask;
}

RuleMask::Bits AttributeRuler::passed_by(const Token& token, const Word& word,
                                         RuleMask::Bits RuleMask::*side) const {
  RuleMask::Bits bits = word.rules.*side;
  for (size_t i = 0; i < bits.size(); ++i) {
    bits[i] &= (by_tag_[static_cast<size_t>(token.tag)].*side)[i] &
               (by_dep_[static_cast<size_t>(token.dep)].*side)[i] &
               (by_space_[word.is_space ? 1 : 0].*side)[i];
  }
  return bits;
}

void AttributeRuler::apply(std::span<Token> tokens, std::span<Word* const> words, Lexicon& lexicon) const {
  // Rules match the tokens as they were before any rule changed them.
  RuleMask::Bits before{};
  for (size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (at + 4 < words.size()) __builtin_prefetch(&words[at + 4]->rules);
    const auto own = passed_by(token, *words[at], &RuleMask::own);
    const auto as_neighbour = passed_by(token, *words[at], &RuleMask::neighbour);
    Form form = Form::kInflected;
    for (size_t i = 0; i < own.size(); ++i) {
      for (uint64_t bits = own[i]; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        const Rule& rule = rules_[64 * i + bit];
        uint64_t neighbour = rule.neighbour == 0 ? bits : 0;
        if (rule.neighbour < 0) neighbour = before[i];
        if (rule.neighbour > 0 && at + 1 < tokens.size()) {
          neighbour = passed_by(tokens[at + 1], *words[at + 1], &RuleMask::neighbour)[i];
        }
        if ((neighbour >> bit & 1) != 0) apply_rule(rule, token, form);
      }
    }
    if (token.lemma.empty()) token.lemma = lemmatizer_.lemma(*words[at], token.pos, form, lexicon);
    before = as_neighbour;
  }
}

}  // namespace memx::spacy
