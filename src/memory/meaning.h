#pragma once

#include <array>

#include "memory/word.h"
#include "nlp/spacy/model.h"

namespace memx::memory {

inline constexpr size_t kVectorWidth = 300;  // of spaCy's English word vectors
using Meaning = std::array<float, kVectorWidth>;

// Whether the model has the vectors that the directions were fitted to.
bool has_vectors(const spacy::Model& model);

float dot(const float* a, const float* b);

// The sum of the nouns', verbs' and adjectives' unit vectors, over the root of their number.
Meaning meaning_of(const Words& words, const spacy::Model& model);

}  // namespace memx::memory
