#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "nlp/model_file.h"
#include "nlp/spacy/labels.h"
#include "nlp/spacy/lexicon.h"
#include "nlp/spacy/string_table.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

// The key of a word in the lemmatizer's tables.
inline std::string lemma_key(Pos pos, std::string_view word) {
  return std::string(1, static_cast<char>(pos)).append(word);
}

class Lemmatizer {
 public:
  explicit Lemmatizer(const nlp::ModelFile& file);

  std::string_view lemma(Word& word, Pos pos, Form form, Lexicon& lexicon) const;
  bool lists(std::string_view lemma, Pos pos) const { return index_.find(lemma_key(pos, lemma)).has_value(); }

 private:
  std::string look_up(const Word& word, Pos pos, std::string_view rules) const;

  // For each part of speech that has tables: endings, each followed by its replacement.
  std::array<std::optional<std::string_view>, kPosNames.size()> rules_;
  StringTable index_;
  StringTable exceptions_;
};

}  // namespace memx::spacy
