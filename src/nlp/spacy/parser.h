#pragma once

#include <array>

#include "nlp/spacy/scorer.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

// The arc-eager dependency parser, which also finds the sentences.
class Parser {
 public:
  explicit Parser(const Weights& weights);

  void parse(const Batch& batch, kernels::ConstView encoded) const;

 private:
  MoveNetwork network_;
  std::array<Penalties, 1 << 5> penalties_{};  // for each set of valid actions
};

}  // namespace memx::spacy
