#include "nlp/transformer/tokenizer.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "base/error.h"
#include "text/unicode.h"

namespace memx::transformer {

size_t TokenizerParts::ids() const {
  size_t count = vocabulary->size();
  for (const auto* tokens : {&special_tokens, &added_words}) {
    for (const auto& [token, id] : *tokens) count = std::max(count, size_t{static_cast<uint32_t>(id)} + 1);
  }
  return count;
}

Tokenizer::Tokenizer(const std::filesystem::path& folder, size_t embeddings)
    : folder_(folder), parts_(read_tokenizer(folder)) {
  for (const auto& [word, id] : parts_.added_words) {
    longest_added_word_ = std::max(longest_added_word_, word.size());
  }
  // Embedding tables are often padded to a round size, but never by much.
  const size_t most_padding = 8 + embeddings / 200;
  const size_t ids = parts_.ids();
  if (ids > embeddings || ids + most_padding < embeddings) {
    throw Error(
        fmt::format("{}: the tokenizer has {} pieces and the model {}; one is cut short, or they do "
                    "not belong together",
                    folder.string(), ids, embeddings));
  }
}

int32_t Tokenizer::special(std::string_view token) const {
  const auto found = parts_.special_tokens.find(token);
  const int32_t id = found != parts_.special_tokens.end() ? found->second : parts_.vocabulary->find(token);
  if (id < 0) throw Error(fmt::format("{}: the tokenizer has no {}", folder_.string(), token));
  return id;
}

std::vector<Piece> Tokenizer::encode(std::string_view text) const {
  AlignedText normal = AlignedText::of(text);
  for (const Normalizer& normalize : parts_.normalizers) normal = normalize(normal);

  std::vector<Piece> pieces;
  size_t done = 0;
  for (size_t at = 0; longest_added_word_ > 0 && at < normal.text.size(); at = std::max(at + 1, done)) {
    for (auto word = std::string_view(normal.text).substr(at, longest_added_word_); !word.empty();
         word.remove_suffix(1)) {
      const auto found = parts_.added_words.find(word);
      if (found == parts_.added_words.end()) continue;
      add_words(normal, done, at, pieces);
      done = at + word.size();
      pieces.push_back({found->second, normal.origin(at, done), true});
      break;
    }
  }
  add_words(normal, done, normal.text.size(), pieces);
  return pieces;
}

void Tokenizer::add_words(const AlignedText& text, size_t begin, size_t end,
                          std::vector<Piece>& pieces) const {
  const WordSplit& split = parts_.split;
  AlignedText word;
  for (size_t at = begin; at < end;) {
    const size_t start = at;
    const char32_t c = text::next_code_point(text.text, at);
    const bool dropped = split.drop_spaces && u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
    const bool alone = split.isolate_punctuation && is_bert_punctuation(c);
    const bool is_marker =
        !split.marker.empty() && (c == ' ' || text.text.compare(start, at - start, split.marker) == 0);
    if (dropped || alone || is_marker) add_word(word, pieces);
    if (dropped) continue;
    if (word.text.empty()) {
      // A marker covers none of the text, so that a word's span does not take in the space before it.
      const uint32_t place = text.origins[is_marker && at < end ? at : start].begin;
      word.append(split.marker, {place, place});
    }
    if (!is_marker) word.append(text, start, at);
    if (alone) add_word(word, pieces);
  }
  add_word(word, pieces);
}

void Tokenizer::add_word(AlignedText& word, std::vector<Piece>& pieces) const {
  uint32_t begin = 0;
  for (const Cut& cut : parts_.vocabulary->cut(word.text)) {
    Span span = word.origin(begin, cut.end);
    span.begin = std::min(span.begin, span.end);
    pieces.push_back({cut.id, span, begin == 0});
    begin = cut.end;
  }
  word.text.clear();
  word.origins.clear();
}

}  // namespace memx::transformer
