#pragma once

#include <string_view>
#include <vector>

#include "text/span.h"

namespace memx::transformer {

// The words that GLiNER2 makes spans of: URLs, addresses, @names, hyphenated words, and single signs.
std::vector<Span> gliner_words(std::string_view text);

}  // namespace memx::transformer
