#pragma once

#include <cstdint>
#include <vector>

#include "nlp/spacy/doc.h"

namespace memx::memory {

// Each token's head, with the parser's habitual mistakes put right.
std::vector<int32_t> repaired_heads(const spacy::Doc& doc);

}  // namespace memx::memory
