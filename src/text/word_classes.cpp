#include "text/word_classes.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

#include "base/error.h"
#include "text/table.h"

namespace memx::text {
namespace {

template <typename Integer>
uint64_t bytes_at(const char* from) {
  Integer bytes = 0;
  std::memcpy(&bytes, from, sizeof(bytes));
  return bytes;
}

uint64_t with_small_letters(uint64_t bytes) {
  constexpr uint64_t kEach = 0x0101010101010101;
  const uint64_t low_bits = bytes & (0x7F * kEach);
  const uint64_t from_a = low_bits + (0x80 - 'A') * kEach;
  const uint64_t past_z = low_bits + (0x7F - 'Z') * kEach;
  return bytes | (from_a & ~past_z & ~bytes & (0x80 * kEach)) >> 2U;
}

}  // namespace

// Takes several bytes at a time, since the end of a loop over each is a branch that cannot be predicted.
uint64_t word_fingerprint(std::string_view word) {
  constexpr uint64_t kOddFactor = 0x9E3779B97F4A7C15;
  uint64_t hash = word.size() * kOddFactor;
  const auto mix = [&](uint64_t bytes) {
    hash = (hash ^ with_small_letters(bytes)) * kOddFactor;
    hash = (hash ^ hash >> 32U) * kOddFactor;
    hash ^= hash >> 32U;
  };
  const char* const end = word.data() + word.size();
  if (word.size() > 8) {
    for (const char* at = word.data(); end - at > 8; at += 8) mix(bytes_at<uint64_t>(at));
    mix(bytes_at<uint64_t>(end - 8));
  } else if (word.size() >= 4) {
    mix(bytes_at<uint32_t>(word.data()) << 32U | bytes_at<uint32_t>(end - 4));
  } else if (!word.empty()) {
    mix(bytes_at<uint8_t>(word.data()) << 16U | bytes_at<uint8_t>(&word[word.size() / 2]) << 8U |
        bytes_at<uint8_t>(end - 1));
  }
  return hash;
}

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
  const uint64_t fingerprint = word_fingerprint(word);
  Slot& slot = slots_[slot_of(fingerprint)];
  slot.fingerprint = fingerprint;
  slot.classes |= classes;
  longest_ = std::max(longest_, word.size());
}

uint64_t WordClasses::of(std::string_view word) const {
  return word.size() > longest_ ? 0 : slots_[slot_of(word_fingerprint(word))].classes;
}

size_t WordClasses::slot_of(uint64_t fingerprint) const {
  const size_t mask = slots_.size() - 1;
  size_t at = fingerprint & mask;
  while (slots_[at].fingerprint != fingerprint && slots_[at].classes != 0) at = (at + 1) & mask;
  return at;
}

}  // namespace memx::text
