#include "text/word_classes.h"

#include <algorithm>
#include <bit>
#include <string>

#include "base/error.h"
#include "text/strings.h"
#include "text/table.h"

namespace memx::text {

WordClasses::WordClasses(std::string_view embedded_name, const std::vector<std::string_view>& sections) {
  const auto table = read_table(embedded_name);
  std::vector<std::vector<std::string_view>> words;
  size_t count = 1;
  for (const auto name : sections) {
    const auto section = std::ranges::find(table, name, &TableSection::name);
    if (section == table.end()) throw Error(std::string(embedded_name) + " lacks " + std::string(name));
    count += words.emplace_back(section->items()).size();
  }
  slots_.resize(std::bit_ceil(2 * count));
  for (size_t bit = 0; bit < words.size(); ++bit) {
    for (const auto word : words[bit]) {
      add(word, uint64_t{1} << bit);
      if (const size_t space = word.find(' '); space != std::string_view::npos)
        add(word.substr(0, space), kOpensPhrase);
    }
  }
}

void WordClasses::add(std::string_view word, uint64_t classes) {
  Slot& slot = slots_[slot_of(word)];
  slot.word = word;
  slot.classes |= classes;
  longest_ = std::max(longest_, word.size());
}

uint64_t WordClasses::of(std::string_view word) const {
  return word.size() > longest_ ? 0 : slots_[slot_of(word)].classes;
}

size_t WordClasses::slot_of(std::string_view word) const {
  uint32_t hash = 2166136261U;  // FNV-1a; setting bit 5 folds letter case
  for (const char c : word) hash = (hash ^ (static_cast<uint8_t>(c) | 0x20U)) * 16777619U;
  const size_t mask = slots_.size() - 1;
  size_t at = (hash ^ (hash >> 15U)) & mask;
  while (slots_[at].classes != 0 && !std::ranges::equal(slots_[at].word, word, {}, {}, ascii_lower)) {
    at = (at + 1) & mask;
  }
  return at;
}

}  // namespace memx::text
