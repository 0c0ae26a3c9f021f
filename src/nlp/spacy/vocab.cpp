#include "nlp/spacy/vocab.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "nlp/spacy/hash.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace memx::spacy {
namespace {

char32_t shape_of(char32_t code_point) {
  if (code_point < 0x80) {
    const auto c = static_cast<char>(code_point);
    if (text::is_ascii_letter(c)) return text::is_ascii_upper(c) ? 'X' : 'x';
    return text::is_ascii_digit(c) ? 'd' : code_point;
  }
  const auto c = static_cast<UChar32>(code_point);
  if (u_isalpha(c) != 0) return u_isUUppercase(c) != 0 ? 'X' : 'x';
  const int numeric = u_getIntPropertyValue(c, UCHAR_NUMERIC_TYPE);
  return numeric == U_NT_DECIMAL || numeric == U_NT_DIGIT ? 'd' : code_point;
}

std::string shape_of(std::string_view word) {
  constexpr size_t kLong = 100;
  constexpr size_t kLongestRun = 4;
  if (word.size() >= kLong && text::count_code_points(word) >= kLong) return "LONG";
  std::string shape;
  char32_t last = 0;
  for (size_t at = 0, run = 0; at < word.size();) {
    const char32_t mark = shape_of(text::next_code_point(word, at));
    run = mark == last ? run + 1 : 1;
    last = mark;
    if (run <= kLongestRun) text::append_code_point(shape, mark);
  }
  return shape;
}

std::string_view last_three(std::string_view word) {
  size_t at = word.size();
  for (int found = 0; at > 0 && found < 3;) found += U8_IS_TRAIL(word[--at]) ? 0 : 1;
  return word.substr(at);
}

}  // namespace

bool is_space(char32_t code_point) {
  return u_isspace(static_cast<UChar32>(code_point)) != 0;
}

Vocab::Vocab(const nlp::ModelFile& file)
    : symbols_(file.text("vocab.symbols")),
      norms_(file.text("vocab.norms")),
      buckets_(file.array<uint32_t>("vectors.buckets")),
      entries_(file.array<uint64_t>("vectors.entries")) {
  const auto shape = file.array<uint32_t>("vectors.shape");
  vectors_ = {file.array<float>("vectors.values").data(), shape[0], shape[1]};
}

void Vocab::describe(Word& word, std::string_view norm) const {
  const std::string_view spelling = word.text;
  word.vector_row = vector_row(spelling);
  size_t first_size = 0;
  word.is_space = is_space(text::next_code_point(spelling, first_size));
  if (norm.empty()) norm = norms_.find(bytes_of(id_of(spelling))).value_or(word.lower);
  word.ids = {id_of(norm), id_of(spelling.substr(0, first_size)), id_of(last_three(spelling)),
              id_of(shape_of(spelling))};
}

int32_t Vocab::vector_row(std::string_view text) const {
  const uint64_t id = id_of(text);
  const size_t bucket = id >> (64 - kVectorBucketBits);
  for (size_t at = buckets_[bucket]; at < buckets_[bucket + 1]; ++at) {
    const uint64_t row = entries_[at] ^ (id << kVectorBucketBits);
    if (row >> kVectorBucketBits == 0) return static_cast<int32_t>(row);
  }
  return -1;
}

uint64_t Vocab::id_of(std::string_view text) const {
  const auto symbol = symbols_.find(text);
  return symbol ? value_of<uint64_t>(*symbol) : hash_string(text);
}

}  // namespace memx::spacy
