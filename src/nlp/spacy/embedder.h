#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nlp/spacy/weights.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

// The first layer of an encoder. It sees only a word and the space after it, so its result is kept
// with the word.
class Embedder {
 public:
  Embedder(const Weights& weights, kernels::ConstView vectors);

  // Embeds the words of the batch that have not been yet.
  void prepare(const Batch& batch) const;

  const float* embedding(const Word& word, const Token& token) const {
    return word.embeddings[variant(token)].data();
  }

 private:
  struct Request {
    Word* word;
    size_t variant;
  };
  struct Table {
    kernels::ConstView rows;
    uint32_t seed;
  };

  size_t variant(const Token& token) const {
    return sees_spaces_ ? static_cast<size_t>(token.space_after) : 2;
  }
  void embed(std::span<const Request> requests) const;

  std::vector<Table> tables_;
  bool sees_spaces_ = false;
  kernels::ConstView vectors_;
  kernels::Linear project_vector_;
  kernels::Linear mix_;
  kernels::LayerNorm norm_;
};

}  // namespace memx::spacy
