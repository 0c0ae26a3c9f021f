#pragma once

#include <vector>

#include "memory/signs.h"
#include "nlp/spacy/model.h"

namespace memx::memory {

// The chance that a memory is right and worth keeping, by the model that scripts/fit-memories fits.
float estimate_worth(const Signs& signs, const spacy::Model& model);

// The means of the unit vectors of the verbs, the nouns and the other words, end to end.
// Empty if the model has no word vectors.
std::vector<float> mean_vectors(const Signs& signs, const spacy::Model& model);

}  // namespace memx::memory
