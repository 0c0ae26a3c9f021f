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

  // Gives each token of the batch its embedding.
  void embed(const Batch& batch, std::vector<const float*>& embeddings) const;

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
  void add_table_rows(std::span<const Request> requests, kernels::View features) const;
  void compute(std::span<const Request> requests) const;

  std::vector<Table> tables_;
  bool sees_spaces_ = false;
  kernels::ConstView vectors_;
  kernels::Linear project_vector_;
  kernels::Linear mix_;
  kernels::LayerNorm norm_;
};

}  // namespace memx::spacy
