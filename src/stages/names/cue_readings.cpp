#include "stages/names/readings.h"

namespace memx::names {

void read_by_cues(const Words& words, const ReadingSink& sink, bool spell) {
  Features features{.spell = spell};
  for (const NameSpan span : propose_names(words)) {
    features.clear();
    add_cue_features(words, span, features);
    sink(span, features);
  }
}

bool is_known_in_any_language(const Words& words, NameSpan span) {
  const uint64_t known = known_classes(bytes_of(words, span).of(words.text));
  return words.all[span.first].capitalised() && known != 0 && (known & kAmbiguous) == 0 &&
         !((known & ~(kGivenName | kSurname)) == 0 && words.all[span.first].opens_sentence);
}

}  // namespace memx::names
