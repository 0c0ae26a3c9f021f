#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace memx::store {

// In Unix time.
struct Period {
  int64_t first = 0;
  int64_t last = 0;
};

// The seconds of a year, a month, a day or a moment: "2025", "2025-03", "12 March 2025", "2025-03-12T10:00Z".
std::optional<Period> parse_period(std::string_view text);

}  // namespace memx::store
