#pragma once

#include <string>
#include <vector>

#include "export/collection.h"

namespace memx::exports {

// A turn, as far as the evidence shows it.
struct Message {
  const Evidence* evidence = nullptr;  // the first from this turn
  std::string moment;                  // in UTC
  std::string content;                 // the quoted stretches, with "…" for each gap before one
};

struct Conversation {
  const Record* record = nullptr;  // the first from it, for its tenant and owner
  std::vector<Message> messages;   // in the order of time, then of turn ids that are numbers
};

// The conversations that the records quote. They point into the collection.
std::vector<Conversation> conversations_of(const Collection& collection);

}  // namespace memx::exports
