#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/digest.h"

namespace memx::resolve {

struct Word {
  std::string text;         // in lower case, without accents or apostrophes
  std::string_view source;  // as it was written, without the 's of a possessive
  bool capital = false;     // holds a capital letter
  bool after_comma = false;
  bool possessive = false;
};

using Words = std::vector<Word>;

// "&" is the word "and". The signs in "C++", "$5" and "3.12" belong to their words.
Words words_of(std::string_view text);

std::string joined(std::span<const Word> words, std::string_view separator = " ");

bool has_digit(std::string_view text);

inline uint64_t key_of(std::initializer_list<std::string_view> parts) {
  return digest_of(parts).low;
}

}  // namespace memx::resolve
