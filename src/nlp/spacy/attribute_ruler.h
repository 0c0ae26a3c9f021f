#pragma once

#include <span>
#include <utility>
#include <vector>

#include "nlp/model_file.h"
#include "nlp/spacy/lemmatizer.h"
#include "nlp/spacy/regex.h"
#include "nlp/spacy/string_table.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

// Gives tagged and parsed tokens their parts of speech and lemmas.
class AttributeRuler {
 public:
  explicit AttributeRuler(const nlp::ModelFile& file);

  // The tests that a word's spelling passes.
  RuleMask rules_for(const Word& word) const;

  void apply(std::span<Token> tokens, std::span<Word* const> words, Lexicon& lexicon) const;

 private:
  RuleMask::Bits passed_by(const Token& token, const Word& word, RuleMask::Bits RuleMask::*side) const;

  std::span<const Rule> rules_;
  std::span<const RuleMask> by_tag_;
  std::span<const RuleMask> by_dep_;
  std::span<const RuleMask> by_space_;
  RuleMask by_any_word_;
  StringTable by_word_;
  std::vector<std::pair<Regex, RuleMask>> by_pattern_;
  Lemmatizer lemmatizer_;
};

}  // namespace memx::spacy
