#pragma once

#include <string_view>
#include <vector>

#include "annotation/candidate.h"
#include "memory/context.h"
#include "memory/draft.h"
#include "record/turn.h"

namespace memx::memory {

// What tells whether a memory is right and worth keeping. The fitted model weighs each sign.
struct Signs {
  struct Sign {
    std::string_view group;
    std::string_view value;

    bool operator==(const Sign&) const = default;
  };

  std::vector<Sign> signs;
  // Rows of the word vectors.
  std::vector<int32_t> verbs;
  std::vector<int32_t> nouns;
  std::vector<int32_t> others;
};

// Also notes the draft's nouns as seen.
Signs read_signs(const Draft& draft, const MemoryCandidate& memory, const Turn& turn, Context& context);

}  // namespace memx::memory
