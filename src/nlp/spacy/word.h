#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nlp/spacy/doc.h"
#include "nlp/spacy/format.h"

namespace memx::spacy {

// What depends on a word's spelling alone, worked out once and kept in a Lexicon.
struct Word {  // NOLINT(*-member-init): an embedding is written before it is marked as present
  // The tagger's and parser's embeddings without and with a space after the word, and the recogniser's.
  static constexpr size_t kEmbeddings = 3;

  std::string text;
  std::string lower;
  int32_t vector_row = -1;
  bool is_space = false;
  bool opens_repair = false;
  bool continues_repair = false;
  std::array<bool, kEmbeddings> has_embedding{};
  std::optional<Pos> lemma_pos;  // the part of speech that `lemma` was last found for
  RuleMask rules;
  std::string lemma;
  std::array<uint64_t, 4> ids{};  // of its norm, prefix, suffix and shape
  std::array<std::array<float, kTokenWidth>, kEmbeddings> embeddings;
};

// Texts that go through the model together. `words` runs on from one text's tokens to the next's.
struct Batch {
  std::span<Doc> docs;
  std::vector<Word*> words;
};

}  // namespace memx::spacy
