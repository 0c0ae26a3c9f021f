#include "memory/settling.h"

#include <fmt/format.h>

#include "memory/clauses.h"
#include "memory/essence.h"

namespace memx::memory {
namespace {

constexpr size_t kLongestAgreement = 70;
constexpr ptrdiff_t kLeastThingsNamed = 2;
constexpr float kAgreementQuoted = 0.32F;

}  // namespace

std::optional<MemoryCandidate> quote_agreement(Sentence sentence, std::string_view speaker) {
  const auto cue =
      std::find_if(sentence.begin(), sentence.end(), [](const Word& word) { return word.is("settling"); });
  if (std::count_if(cue, sentence.end(), is_telling_noun) < kLeastThingsNamed) return std::nullopt;
  if (sentence.size() > kLongestAgreement || ends_in_question_mark(sentence) || any_is(sentence, "agenda"))
    return std::nullopt;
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
