#pragma once

#include <cstdint>
#include <vector>

#include "memory/word.h"
#include "nlp/spacy/doc.h"

namespace memx::memory {

// Each token's head, with the parser's habitual mistakes put right.
std::vector<int32_t> repaired_heads(const spacy::Doc& doc);

// Makes a word's tag and label agree with its place in the tree, which is more often right.
void repair_labels(Word& word);

}  // namespace memx::memory
