#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "annotation/candidate.h"
#include "nlp/spacy/doc.h"
#include "record/turn.h"

namespace memx {

// A relation between two stretches of text, found before the entities there are merged.
struct Link {
  std::string type;
  Span head;
  Span tail;
  float confidence = 0;
};

// What the stages work on: a turn, or one bounded window of a long turn, with all that is known of it.
struct Passage {
  std::shared_ptr<const Turn> turn;  // its secrets are already masked
  uint32_t offset = 0;               // where `text` starts in the turn's content, in bytes
  std::string text;                  // code, logs and injected context are blanked, byte for byte
  bool english = true;

  std::optional<spacy::Doc> doc;
  std::vector<Link> links;
  std::vector<EntityCandidate> entities;  // once merged: those that pass the threshold, in text order
};

}  // namespace memx
