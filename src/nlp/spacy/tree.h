#pragma once

#include <cstdint>
#include <span>

#include "nlp/spacy/word.h"

// Finishes the trees that the parser's moves have built.
namespace memx::spacy {

// The parser makes only projective trees. It hangs a crossing arc higher up, and names the label of
// the true head.
struct LiftedArc {
  int32_t child;
  Dep head_label;
};

// Moves each arc, from left to right, to the nearest token with that label below its present head.
void lower_arcs(std::span<Token> tokens, std::span<Word* const> words, std::span<const LiftedArc> arcs);

// A sentence starts at the leftmost token of each tree.
void mark_sentences(std::span<Token> tokens);

}  // namespace memx::spacy
