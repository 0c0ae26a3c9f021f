#pragma once

#include <optional>

#include <cstdint>
#include <string_view>

#include "memory/clauses.h"
#include "memory/context.h"

namespace memx::memory {

// What a speaker does with a clause. Only the first four can become memories.
enum class Mood : uint8_t {
  kStatement,
  kDiary,        // a statement with its "I" left out: "Lost my job yesterday."
  kInstruction,  // one that stands: "Always answer in metric."
  kProposal,     // "Let's use Redis."
  kFragment,
  kQuestion,
  kRequest,
  kHypothetical,
  kQuotation,
  kMakeBelieve,
};

constexpr bool is_asserted(Mood mood) {
  return mood <= Mood::kProposal;
}

// The `reason` of a candidate in this mood.
std::string_view refusal(Mood mood);

// Follows a turn from sentence to sentence, since a role-play or a text to translate outlasts its own.
class MoodReader {
 public:
  explicit MoodReader(Context& context) : context_(context) {}

  void enter(Sentence sentence);
  Mood mood_of(const Clause& clause) const;

 private:
  Context& context_;
  // Offsets in the passage.
  std::optional<uint32_t> supposed_from_;
  std::optional<uint32_t> quoted_from_;
};

}  // namespace memx::memory
