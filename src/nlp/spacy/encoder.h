#pragma once

#include <array>
#include <span>
#include <vector>

#include "nlp/kernels/convolution.h"
#include "nlp/spacy/embedder.h"

namespace memx::spacy {

// spaCy's tok2vec: a row for each token, from the token and its four neighbours on either side.
class Encoder {
 public:
  Encoder(const Weights& weights, kernels::ConstView vectors);

  void encode(const Batch& batch, kernels::View output) const;

 private:
  void encode_together(std::span<const Doc> docs, std::span<const float* const> embeddings,
                       kernels::View output) const;

  Embedder embedder_;
  std::vector<kernels::Convolution> layers_;
  std::array<float, kTokenWidth> far_padding_{};  // what the first layer makes of three rows of zeros
};

}  // namespace memx::spacy
