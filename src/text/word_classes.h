#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace memx::text {

// A hash that ignores the case of ASCII letters, and is wide enough to stand for the word.
uint64_t word_fingerprint(std::string_view word);

// The sections of a table under data/ that each word is listed in, for loops that ask of every word.
// The table's words are in lower case, and a look-up ignores ASCII letter case.
class WordClasses {
 public:
  // Marks the first word of an entry that has several.
  static constexpr uint64_t kOpensPhrase = uint64_t{1} << 63U;

  // Bit i of a result stands for sections[i]. A section that the table lacks is an error.
  WordClasses(std::string_view embedded_name, const std::vector<std::string_view>& sections);

  uint64_t of(std::string_view word) const;

 private:
  // A word is known by a 64-bit fingerprint alone, so that a look-up reads one cache line.
  struct Slot {
    uint64_t fingerprint = 0;
    uint64_t classes = 0;
  };

  void add(std::string_view word, uint64_t classes);
  size_t slot_of(uint64_t fingerprint) const;

  std::vector<Slot> slots_;
  size_t longest_ = 0;
};

}  // namespace memx::text
