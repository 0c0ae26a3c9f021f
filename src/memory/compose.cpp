#include "memory/compose.h"

#include "memory/completeness.h"
#include "memory/essence.h"
#include "memory/importance.h"
#include "memory/typing.h"
#include "memory/wording.h"

namespace memx::memory {
namespace {

// After "Why do you like it?", whatever is said of it or of its parts is a reason.
bool gives_reason(const Draft& draft) {
  const Word& subject = *draft.clause.subject;
  if (subject.form == "it" || subject.form == "they" || subject.dep == Dep::kExpl) return true;
  return subject.is("aspect") && subject.leftmost->form == "the";
}

// "Alien is brilliant" tells of its speaker's taste, not of the world.
bool gives_opinion(const Draft& draft) {
  const Word* judgement = draft.clause.complement();
  if (draft.clause.verb->lemma != "be" || judgement == nullptr || draft.clause.subject->dep == Dep::kExpl)
    return false;
  if (judgement->dep == Dep::kAttr && judgement->is("stand-in")) judgement = judgement->child(Dep::kAmod);
  return judgement != nullptr && judgement->pos == Pos::kAdj &&
         (judgement->is("praise") || judgement->is("scorn")) && !judgement->has(Dep::kPrep) &&
         !any_is(draft.clause.subject->subtree(), "speaker") && draft.times.empty();
}

}  // namespace

Draft draft_clause(const Clause& clause, Mood mood, const Turn& turn, const Context& context) {
  Draft draft{.clause = clause, .mood = mood, .words = essential_words(clause, mood)};
  draft.times =
      find_times(clause, turn.timestamp ? std::optional(turn.timestamp->local_day()) : std::nullopt);
  if (draft.is_about_speaker() || turn.role == Role::kDocument) return draft;
  if (context.prompt.kind == Prompt::Kind::kReason && gives_reason(draft)) {
    draft.framing = Framing::kReason;
    draft.prompt = &context.prompt;
  } else if (gives_opinion(draft)) {
    draft.framing = Framing::kOpinion;
  }
  return draft;
}

std::optional<MemoryCandidate> compose_memory(Draft& draft, const Turn& turn, const Referents& referents) {
  if (!is_complete(draft)) return std::nullopt;
  auto wording = word_draft(draft, referents);
  if (!wording) return std::nullopt;
  MemoryCandidate memory;
  memory.span = draft.clause.source();
  memory.content = wording->line.sentence();
  if (!draft.times.empty()) memory.when = draft.times.front().when;
  type_memory(draft, *wording, turn.self, memory);
  memory.entities = std::move(wording->entities);
  rank_memory(draft, turn.timestamp, memory);
  return memory;
}

}  // namespace memx::memory
