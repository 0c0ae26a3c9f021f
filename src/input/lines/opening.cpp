#include "input/lines/opening.h"

#include "input/lines/speaker_label.h"
#include "text/strings.h"
#include "text/word_classes.h"

namespace memx {
namespace {

constexpr size_t kMostTitleLines = 3;
constexpr size_t kMostTitleWords = 16;
constexpr size_t kShortestSentence = 4;
constexpr size_t kMaxOpeningBytes = size_t{64} << 10;

// "Present: Ann Lee, Bo Ray".
bool lists_people(std::string_view line) {
  static const text::WordClasses kLabels("input/labels.txt", {"list of people"});
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos) return false;
  const auto label = line.substr(0, line.substr(0, colon).find_last_not_of("* ") + 1);
  return kLabels.of(label.substr(label.find_last_of("*# ") + 1)) != 0;
}

// The full stop of "Call with Acme Inc." ends no sentence.
bool ends_as_sentence(std::string_view line, std::string_view last_word) {
  static const text::WordClasses kShortened("input/labels.txt", {"shortened"});
  return !line.starts_with('#') && line.ends_with('.') &&
         kShortened.of(last_word.substr(0, last_word.size() - 1)) == 0;
}

}  // namespace

void Opening::add(std::string_view line, uint64_t number) {
  if (is_aside(line)) line = "";
  const auto trimmed = text::trim(line);
  if (trimmed.find_first_not_of("-=*_ ") != std::string_view::npos) {
    const auto words = text::split(trimmed, ' ');
    words_ += words.size();
    is_prose_ |= ++lines_ > kMostTitleLines || words_ > kMostTitleWords || lists_people(trimmed) ||
                 (words.size() >= kShortestSentence && ends_as_sentence(trimmed, words.back()));
  }
  held_.emplace_back(line, number);
  held_bytes_ += line.size() + 1;
  if (held_bytes_ > kMaxOpeningBytes) release();
}

void Opening::finish() {
  release();
  paragraphs_.finish();
}

void Opening::release() {
  if (is_prose_) {
    for (const auto& [line, number] : held_) paragraphs_.add(line, number);
  }
  held_.clear();
  held_bytes_ = 0;
}

}  // namespace memx
