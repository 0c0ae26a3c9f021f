#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "nlp/transformer/aligned_text.h"

// The normalisers that a tokenizer.json can name, as Hugging Face's `tokenizers` applies them.
namespace memx::transformer {

using Normalizer = std::function<AlignedText(const AlignedText&)>;

enum class UnicodeForm : uint8_t { kNfc, kNfd, kNfkc, kNfkd };

Normalizer unicode_form(UnicodeForm form);
Normalizer drop_controls();  // and make every kind of white space a space
Normalizer isolate_ideographs();
Normalizer drop_accents();  // of a decomposed text
Normalizer lower_case();
Normalizer strip(bool left, bool right);
Normalizer replace(const std::string& pattern, bool is_regex, std::string replacement);

// SentencePiece's compiled table of replacements.
Normalizer character_map(const std::string& base64);

// Whether BERT makes this character a word of its own.
bool is_bert_punctuation(char32_t code_point);

}  // namespace memx::transformer
