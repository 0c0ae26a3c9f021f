#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/transformer/encoder.h"
#include "nlp/transformer/tokenizer.h"

namespace memx::transformer {

struct ClassifiedText {
  std::vector<Piece> pieces;
  Matrix logits;  // a row for each piece, a column for each label
};

// An encoder with a label for each piece. One object serves every thread.
class TokenClassifier {
 public:
  explicit TokenClassifier(const ModelFiles& files);

  const std::vector<std::string>& labels() const { return labels_; }

  // A text longer than the model's positions is read in overlapping windows, and each piece is taken from
  // the window where it has most context.
  std::vector<ClassifiedText> classify(std::span<const std::string_view> texts) const;

 private:
  std::vector<std::string> labels_;
  Weights weights_;
  Encoder encoder_;
  kernels::Linear head_;
  Tokenizer tokenizer_;
  int32_t opening_;
  int32_t closing_;
};

}  // namespace memx::transformer
