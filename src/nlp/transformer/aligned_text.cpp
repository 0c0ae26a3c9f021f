#include "nlp/transformer/aligned_text.h"

#include "text/unicode.h"

namespace memx::transformer {

AlignedText AlignedText::of(std::string_view original) {
  AlignedText aligned;
  aligned.origins.reserve(original.size());
  for (size_t at = 0; at < original.size();) {
    const auto begin = static_cast<uint32_t>(at);
    const char32_t code_point = text::next_code_point(original, at);
    aligned.append(code_point, {begin, static_cast<uint32_t>(at)});
  }
  return aligned;
}

void AlignedText::append(std::string_view bytes, Span origin) {
  text.append(bytes);
  origins.resize(text.size(), origin);
}

void AlignedText::append(char32_t code_point, Span origin) {
  text::append_code_point(text, code_point);
  origins.resize(text.size(), origin);
}

void AlignedText::append(const AlignedText& other, size_t begin, size_t end) {
  text.append(other.text, begin, end - begin);
  origins.insert(origins.end(), other.origins.data() + begin, other.origins.data() + end);
}

}  // namespace memx::transformer
