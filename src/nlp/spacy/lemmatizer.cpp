#include "nlp/spacy/lemmatizer.h"

#include <algorithm>
#include <vector>

#include "text/unicode.h"

namespace memx::spacy {
namespace {

bool is_alphabetic(std::string_view word) {
  for (size_t at = 0; at < word.size(); text::next_code_point(word, at)) {
    if (!text::starts_with_letter(word.substr(at))) return false;
  }
  return true;
}

}  // namespace

Lemmatizer::Lemmatizer(const nlp::ModelFile& file)
    : index_(file.text("lemmas.index")), exceptions_(file.text("lemmas.exceptions")) {
  const StringTable rules(file.text("lemmas.rules"));
  for (size_t pos = 0; pos < rules_.size(); ++pos)
    rules_.at(pos) = rules.find(lemma_key(static_cast<Pos>(pos), ""));
}

std::string_view Lemmatizer::lemma(Word& word, Pos pos, Form form, Lexicon& lexicon) const {
  if (form == Form::kBase || (form == Form::kBaseIfNoun && pos == Pos::kNoun) ||
      (form == Form::kBaseIfVerb && pos == Pos::kVerb)) {
    return word.lower;
  }
  const auto& rules = rules_.at(static_cast<size_t>(pos));
  if (!rules) return pos == Pos::kPropn ? word.text : word.lower;
  if (word.lemma.empty() || word.lemma_pos != pos) {
    word.lemma = lexicon.keep(look_up(word, pos, *rules));
    word.lemma_pos = pos;
  }
  return word.lemma;
}

std::string Lemmatizer::look_up(const Word& word, Pos pos, std::string_view rules) const {
  std::vector<std::string> likely;  // the best last
  std::string guess;
  while (!rules.empty()) {
    const auto ending = take_field(rules);
    const auto replacement = take_field(rules);
    if (!word.lower.ends_with(ending)) continue;
    auto candidate = std::string(word.lower.substr(0, word.lower.size() - ending.size())).append(replacement);
    if (candidate.empty()) continue;
    if (index_.find(lemma_key(pos, candidate))) {
      likely.push_back(std::move(candidate));
    } else if (!is_alphabetic(candidate)) {
      likely.insert(likely.begin(), std::move(candidate));
    } else if (guess.empty()) {
      guess = std::move(candidate);
    }
  }
  for (auto listed = exceptions_.find(lemma_key(pos, word.lower)).value_or(""); !listed.empty();) {
    const auto exception = take_field(listed);
    if (std::ranges::find(likely, exception) == likely.end()) likely.emplace_back(exception);
  }
  if (!likely.empty()) return likely.back();
  return guess.empty() ? std::string(word.text) : guess;
}

}  // namespace memx::spacy
