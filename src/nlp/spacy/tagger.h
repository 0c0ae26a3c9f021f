#pragma once

#include "nlp/spacy/weights.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

class Tagger {
 public:
  explicit Tagger(const Weights& weights) : output_(weights.linear("output")) {}

  void tag(const Batch& batch, kernels::ConstView encoded) const;

 private:
  kernels::Linear output_;
};

}  // namespace memx::spacy
