#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "nlp/kernels/matrix.h"
#include "nlp/model_file.h"
#include "nlp/spacy/string_table.h"
#include "nlp/spacy/word.h"

namespace memx::spacy {

// What Python's str.isspace accepts.
bool is_space(char32_t code_point);

// The attributes of words, and their vectors.
class Vocab {
 public:
  explicit Vocab(const nlp::ModelFile& file);

  // Fills in the attributes that follow from `word.text` and `word.lower`. `norm` may be empty.
  void describe(Word& word, std::string_view norm) const;

  int32_t vector_row(std::string_view text) const;
  kernels::ConstView vectors() const { return vectors_; }

 private:
  uint64_t id_of(std::string_view text) const;

  StringTable symbols_;
  StringTable norms_;
  std::span<const uint32_t> buckets_;
  std::span<const uint64_t> entries_;
  kernels::ConstView vectors_;
};

}  // namespace memx::spacy
