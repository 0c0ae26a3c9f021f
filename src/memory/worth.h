#pragma once

#include "memory/signs.h"
#include "nlp/spacy/model.h"

namespace memx::memory {

// The chance that a memory is right and worth keeping, by the model that scripts/fit-memories fits.
float estimate_worth(const Signs& signs, const spacy::Model& model);

}  // namespace memx::memory
