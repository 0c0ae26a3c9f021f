#include "nlp/spacy/splitter.h"

#include <unicode/utf8.h>

#include <algorithm>

#include "text/strings.h"

namespace memx::spacy {
namespace {

// These bounds, in bytes, keep the work on one endless chunk linear.
constexpr size_t kLongestException = 64;
constexpr size_t kLongestSuffix = 16;  // but for a row of dots
constexpr size_t kLongestUrlStart = 256;

// No English pattern cuts a run of plain letters, which most chunks are.
bool is_plain_word(std::string_view text) {
  return std::ranges::all_of(text, text::is_ascii_letter);
}

bool is_well_formed(std::string_view text) {
  UChar32 code_point = 0;
  for (size_t at = 0; at < text.size() && code_point >= 0;) U8_NEXT(text.data(), at, text.size(), code_point);
  return code_point >= 0;
}

size_t code_point_start(std::string_view text, size_t at) {
  while (at > 0 && at < text.size() && U8_IS_TRAIL(text[at])) --at;
  return at;
}

}  // namespace

Splitter::Splitter(const Patterns& patterns, StringTable exceptions)
    : prefix_(patterns.prefix),
      suffix_(patterns.suffix),
      infix_(patterns.infix),
      url_(patterns.url),
      exceptions_(exceptions) {}

void Splitter::split(std::string_view chunk, std::vector<Piece>& pieces) const {
  if (!is_well_formed(chunk)) {
    pieces.push_back({chunk});
    return;
  }
  std::vector<Piece> suffixes;
  while ((chunk.size() > kLongestException || !is_plain_word(chunk)) && !find_exception(chunk)) {
    size_t prefix = prefix_size(chunk);
    const bool exception_follows = prefix != 0 && find_exception(chunk.substr(prefix));
    const size_t suffix = exception_follows ? 0 : suffix_size(chunk.substr(prefix));
    if (suffix != 0 && find_exception(chunk.substr(0, chunk.size() - suffix))) prefix = 0;
    if (prefix == 0 && suffix == 0) break;
    if (prefix != 0) pieces.push_back({chunk.substr(0, prefix)});
    if (suffix != 0) suffixes.push_back({chunk.substr(chunk.size() - suffix)});
    chunk = chunk.substr(prefix, chunk.size() - prefix - suffix);
  }
  if (!chunk.empty() && !split_exception(chunk, pieces)) split_core(chunk, pieces);
  pieces.insert(pieces.end(), suffixes.rbegin(), suffixes.rend());
}

bool Splitter::split_exception(std::string_view text, std::vector<Piece>& pieces) const {
  auto fields = find_exception(text);
  while (fields && !fields->empty()) pieces.push_back({take_field(*fields), take_field(*fields)});
  return fields.has_value();
}

bool Splitter::has_affix(std::string_view text) const {
  return prefix_size(text) != 0 || suffix_size(text) != 0 || infix_.search(text);
}

std::optional<std::string_view> Splitter::find_exception(std::string_view text) const {
  return text.size() > kLongestException ? std::nullopt : exceptions_.find(text);
}

size_t Splitter::prefix_size(std::string_view text) const {
  return prefix_.search(text).value_or(Span{}).size();
}

size_t Splitter::suffix_size(std::string_view text) const {
  const size_t final_dots = text.size() - (text.find_last_not_of('.') + 1);
  const size_t reach = std::min(text.size(), std::max(final_dots, kLongestSuffix));
  return suffix_.search(text, code_point_start(text, text.size() - reach)).value_or(Span{}).size();
}

bool Splitter::is_url(std::string_view text) const {
  const auto start = text.substr(0, code_point_start(text, kLongestUrlStart));
  return start.find('.') != std::string_view::npos && url_.search(start);
}

void Splitter::split_core(std::string_view core, std::vector<Piece>& pieces) const {
  size_t start = 0;
  if (!is_plain_word(core) && !is_url(core)) {
    for (auto infix = infix_.search(core); infix && infix->size() != 0;
         infix = infix_.search(core, infix->end)) {
      if (infix->begin == 0) continue;
      if (infix->begin != start) pieces.push_back({core.substr(start, infix->begin - start)});
      pieces.push_back({infix->of(core)});
      start = infix->end;
    }
  }
  if (start != core.size()) pieces.push_back({core.substr(start)});
}

}  // namespace memx::spacy
