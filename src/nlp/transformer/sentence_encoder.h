#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "nlp/transformer/encoder.h"
#include "nlp/transformer/tokenizer.h"

namespace memx::transformer {

// A sentence-transformers model, with its own pooling and normalisation. One object serves every thread.
class SentenceEncoder {
 public:
  explicit SentenceEncoder(const ModelFiles& files);

  // As in sentence-transformers, what lies past the model's length is not read.
  std::vector<std::vector<float>> encode(std::span<const std::string_view> texts) const;

 private:
  Sequence sequence_of(std::string_view text) const;

  SentenceConfig config_;
  Weights weights_;
  Encoder encoder_;
  Tokenizer tokenizer_;
  int32_t opening_;
  int32_t closing_;
};

}  // namespace memx::transformer
