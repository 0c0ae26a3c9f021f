#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "memory/clauses.h"

namespace memx::memory {

enum class Tense : uint8_t { kPast, kPresent, kFuture };

Tense tense_of(const Clause& clause);

struct TimePhrase {
  const Word* first = nullptr;
  const Word* last = nullptr;
  When when;
  std::string date;  // to write in its place, such as "11 March 2025"; empty if its own words stay
  std::string_view preposition;  // what `date` needs when the sentence gives it none
  std::optional<std::chrono::sys_days> last_day;
};

// The times that a clause names, worked out from the day on which it was said, if that is known.
std::vector<TimePhrase> find_times(const Clause& clause, std::optional<std::chrono::sys_days> today);

// The same for a phrase on its own, such as "last Friday". It keeps its words if it names no time.
When read_time(std::string_view phrase, bool past, std::optional<std::chrono::sys_days> today);

}  // namespace memx::memory
