#include <openssl/evp.h>
#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "base/error.h"
#include "nlp/transformer/normalizers.h"
#include "text/unicode.h"

namespace memx::transformer {
namespace {

// A 32-bit size, a double-array trie of that size in the layout of darts-clone, and the replacements,
// each ended by a zero byte. A key's value is where its replacement starts.
class CharacterMap {
 public:
  explicit CharacterMap(const std::string& base64) {
    std::vector<unsigned char> bytes(base64.size());
    const int size = EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(base64.data()),
                                     static_cast<int>(base64.size()));
    uint32_t trie_bytes = 0;
    if (size >= 4) std::memcpy(&trie_bytes, bytes.data(), 4);
    if (trie_bytes < 4 || trie_bytes > static_cast<uint32_t>(size - 4)) {
      throw Error("its character map is damaged");
    }
    units_.resize(trie_bytes / 4);
    std::memcpy(units_.data(), bytes.data() + 4, units_.size() * 4);
    replacements_.assign(bytes.begin() + 4 + trie_bytes, bytes.begin() + size);
  }

  // The replacement for the shortest key that starts the text.
  std::optional<std::string_view> find(std::string_view text) const {
    size_t node = children(units_[0]);
    for (const char byte : text) {
      const auto label = static_cast<unsigned char>(byte);
      node ^= label;
      if (label == 0 || node >= units_.size() || (units_[node] & 0x800000FFU) != label) break;
      const bool ends_key = (units_[node] & 0x100U) != 0;
      node ^= children(units_[node]);
      if (!ends_key || node >= units_.size()) continue;
      return replacements_.c_str() + std::min<size_t>(units_[node] & 0x7FFFFFFFU, replacements_.size());
    }
    return std::nullopt;
  }

 private:
  static size_t children(uint32_t unit) { return size_t{unit >> 10} << ((unit & 0x200U) >> 6); }

  std::vector<uint32_t> units_;
  std::string replacements_;
};

std::vector<size_t> grapheme_ends(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> graphemes(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  if (!graphemes) throw Error("ICU's segmentation data is missing");
  const icu::LocalUTextPointer view(
      utext_openUTF8(nullptr, text.data(), static_cast<int64_t>(text.size()), &status));
  graphemes->setText(view.getAlias(), status);
  std::vector<size_t> ends;
  for (int32_t end = 0; (end = graphemes->next()) != icu::BreakIterator::DONE;) ends.push_back(end);
  return ends;
}

}  // namespace

// Unlike SentencePiece itself, `tokenizers` looks up a short grapheme whole, and else each character.
Normalizer character_map(const std::string& base64) {
  return [map = std::make_shared<const CharacterMap>(base64)](const AlignedText& input) {
    constexpr size_t kLongGrapheme = 6;
    const std::string_view text = input.text;
    AlignedText output;
    const auto replaced = [&](size_t begin, size_t end) {
      const auto replacement = map->find(text.substr(begin, end - begin));
      if (replacement) output.append(*replacement, input.origin(begin, end));
      return replacement.has_value();
    };
    size_t at = 0;
    for (const size_t end : grapheme_ends(input.text)) {
      if (end - at < kLongGrapheme && replaced(at, end)) at = end;
      while (at < end) {
        const size_t begin = at;
        text::next_code_point(text, at);
        if (!replaced(begin, at)) output.append(input, begin, at);
      }
    }
    return output;
  };
}

}  // namespace memx::transformer
