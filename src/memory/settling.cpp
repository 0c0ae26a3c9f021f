#include "memory/settling.h"

#include <fmt/format.h>

#include <set>

#include "memory/tables.h"
#include "text/strings.h"

namespace memx::memory {
namespace {

constexpr size_t kLongestQuotation = 70;
constexpr float kAgreementQuoted = 0.32F;

// Over zero where a group seems to settle something. training/memories/fit_settling.py cuts words the same
// way.
float settling_score(std::span<const Word> words) {
  static const Pairs weights = read_pairs("memory/weights/settling.txt", "weights");
  std::vector<std::string> runs(1);
  for (const char letter : verbatim(words) + ' ') {
    if (text::is_ascii_letter(letter)) {
      runs.back() += text::ascii_lower(letter);
    } else if (runs.back() == "uh" || runs.back() == "um") {
      runs.back().clear();
    } else if (!runs.back().empty()) {
      runs.emplace_back();
    }
  }
  runs.pop_back();
  std::set<std::string> seen(runs.begin(), runs.end());
  for (size_t at = 1; at < runs.size(); ++at) seen.insert(runs[at - 1] + '_' + runs[at]);
  seen.insert(fmt::format("length{}", std::min<size_t>(runs.size() / 4, 8)));
  float score = 0;
  for (const auto& feature : seen) score += number_in(value_or(weights, feature, "0"));
  return score;
}

}  // namespace

std::optional<MemoryCandidate> quote_agreement(const Tree& tree, std::string_view speaker) {
  if (settling_score(tree.words()) <= 0) return std::nullopt;
  Sentence sentence = tree.words();
  if (sentence.size() > kLongestQuotation) sentence = std::ranges::max(tree.sentences(), {}, settling_score);
  sentence = sentence.first(std::min(sentence.size(), kLongestQuotation));
  MemoryCandidate memory;
  memory.span = source_of(sentence);
  memory.confidence = kAgreementQuoted;
  memory.type = "decision";
  memory.object = verbatim(sentence);
  memory.content = fmt::format("{} put it to the group: “{}”", speaker, memory.object);
  memory.subject = speaker;
  memory.predicate = "propose";
  memory.polarity = "positive";
  memory.importance = "low";
  memory.category = "general";
  return memory;
}

}  // namespace memx::memory
