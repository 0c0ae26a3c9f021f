#include "text/language.h"

#include <unicode/uchar.h>

#include "text/strings.h"
#include "text/unicode.h"
#include "text/word_classes.h"

namespace memx::text {
namespace {

constexpr uint64_t kEnglishWord = 1;
constexpr uint64_t kForeignWord = 2;
constexpr size_t kEnoughText = 4096;

struct LanguageSigns {
  int words = 0;
  int english = 0;
  int foreign = 0;
  int accented = 0;  // words in lower case only: names keep their accents in English
  int latin_letters = 0;
  int other_letters = 0;
};

bool is_latin_letter(char32_t c) {
  return c < 0x2B0 || (c >= 0x1E00 && c < 0x1F00);
}

LanguageSigns count_language_signs(std::string_view text) {
  static const WordClasses kWords("text/languages.txt", {"english", "other"});
  LanguageSigns signs;
  bool opens_sentence = true;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    size_t end = at;
    bool accented = false;
    while (at < text.size()) {
      if (is_ascii_letter(text[at])) {
        end = ++at;
        continue;
      }
      const char32_t c = next_code_point(text, at);
      if (c < 0x80 || u_isalpha(static_cast<UChar32>(c)) == 0) break;
      if (!is_latin_letter(c)) {
        signs.other_letters += c >= 0x2E80 ? 3 : 1;  // an ideograph or a syllable says more than a letter
        break;
      }
      accented = true;
      end = at;
    }
    const auto word = text.substr(begin, end - begin);
    const char before = begin > 0 ? text[begin - 1] : ' ';
    const char after = end < text.size() ? text[end] : ' ';
    signs.latin_letters += static_cast<int>(word.size());
    // Pieces of paths, addresses and identifiers are words of no language.
    if (!word.empty() && std::string_view("/._-@=\\").find(before) == std::string_view::npos &&
        after != '/' && after != '_' && !is_ascii_digit(before) && !is_ascii_digit(after)) {
      const uint64_t classes = kWords.of(word);
      const bool name = !opens_sentence && is_ascii_upper(word[0]);
      ++signs.words;
      signs.english += static_cast<int>((classes & kEnglishWord) != 0 || word == "I");
      signs.foreign += static_cast<int>((classes & kForeignWord) != 0 && !name && before != '\'');
      signs.accented += static_cast<int>(accented && !starts_upper(word));
      opens_sentence = false;
    }
    opens_sentence |= after == '.' || after == '!' || after == '?' || after == '\n';
  }
  return signs;
}

}  // namespace

bool looks_english(std::string_view text) {
  const auto signs = count_language_signs(trim(text).substr(0, kEnoughText));
  if (signs.other_letters > signs.latin_letters) return false;
  const int foreign = 2 * signs.foreign + signs.accented;
  if (signs.english > 0) return foreign <= 4 * signs.english && signs.foreign <= signs.english;
  if (signs.other_letters >= 9) return false;
  return foreign < 2 || (foreign < 4 && signs.words > 4 && signs.accented == 0);
}

}  // namespace memx::text
