#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "nlp/model_file.h"
#include "nlp/spacy/attribute_ruler.h"
#include "nlp/spacy/lexicon.h"
#include "nlp/spacy/splitter.h"
#include "nlp/spacy/vocab.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

class Tokenizer {
 public:
  Tokenizer(const nlp::ModelFile& file, const Vocab& vocab, const AttributeRuler& ruler);

  // Gives `doc` its tokens, and appends the word of each to `words`.
  void tokenize(std::string_view text, Lexicon& lexicon, Doc& doc, std::vector<Word*>& words) const;

 private:
  struct Occurrence {
    Word* word;
    uint32_t begin;
    bool space_after;

    uint32_t end() const { return begin + static_cast<uint32_t>(word->text.size()); }
  };
  using Occurrences = std::vector<Occurrence>;

  Word* word_for(Piece piece, Lexicon& lexicon) const;
  void add_chunk(std::string_view text, Span chunk, Lexicon& lexicon, Occurrences& found) const;
  std::vector<Span> find_repairs(const Occurrences& found) const;
  void repair(std::string_view text, Lexicon& lexicon, Occurrences& found) const;

  const Vocab& vocab_;
  const AttributeRuler& ruler_;
  Splitter splitter_;
  // The exceptions that peeling can break up, as lists of the tokens that it leaves. A whole list has
  // a value and the start of one has none. A NUL and a token mean that it comes later in some list.
  StringTable repairs_;
};

}  // namespace memx::spacy
