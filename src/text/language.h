#pragma once

#include <string_view>

namespace memx::text {

// False only on evidence of another language, so short or terse English counts as English.
bool looks_english(std::string_view text);

}  // namespace memx::text
