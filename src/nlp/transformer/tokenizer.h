#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_map.h"
#include "nlp/transformer/normalizers.h"
#include "nlp/transformer/vocabulary.h"
#include "text/span.h"

namespace memx::transformer {

struct Piece {
  int32_t id = 0;
  Span span;  // in the text as it was given
  bool starts_word = false;
};

// How normalised text falls into words.
struct WordSplit {
  bool drop_spaces = false;
  bool isolate_punctuation = false;
  std::string marker;  // if set, it stands for a space and opens every word
};

// What a model's tokenizer files say.
struct TokenizerParts {
  std::vector<Normalizer> normalizers;
  WordSplit split;
  std::unique_ptr<const Vocabulary> vocabulary;
  StringMap<int32_t> special_tokens;
  StringMap<int32_t> added_words;  // matched in the normalised text before it is split
  std::string opening = "[CLS]";
  std::string closing = "[SEP]";

  size_t ids() const;  // one more than the highest
};

// Reads tokenizer.json, or else vocab.txt, with tokenizer_config.json.
TokenizerParts read_tokenizer(const std::filesystem::path& folder);

class Tokenizer {
 public:
  // Refuses a tokenizer that does not fit a model with this many embeddings.
  Tokenizer(const std::filesystem::path& folder, size_t embeddings);

  // Text stays text: "[SEP]" in it is punctuation and letters, not the special token.
  std::vector<Piece> encode(std::string_view text) const;

  // The id of a special token such as "[CLS]"; throws if there is none.
  int32_t special(std::string_view token) const;
  int32_t opening() const { return special(parts_.opening); }
  int32_t closing() const { return special(parts_.closing); }

 private:
  void add_words(const AlignedText& text, size_t begin, size_t end, std::vector<Piece>& pieces) const;
  void add_word(AlignedText& word, std::vector<Piece>& pieces) const;

  std::filesystem::path folder_;
  TokenizerParts parts_;
  size_t longest_added_word_ = 0;
};

}  // namespace memx::transformer
