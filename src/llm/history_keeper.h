#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace memx::llm {

// Carries what the LLM is shown of a conversation's earlier turns from one run to the next. Turns are counted
// from 0, in the order that the stage gets them.
class HistoryKeeper {
 public:
  struct Opening {
    std::optional<std::string> history;  // to start from; none goes on with the stage's own
    bool is_only_context = false;        // later turns may show it, but nothing is asked about it
  };

  virtual ~HistoryKeeper() = default;

  virtual Opening opening_of(uint64_t turn) = 0;
  virtual void keep_history(uint64_t turn, std::string history) = 0;
};

}  // namespace memx::llm
