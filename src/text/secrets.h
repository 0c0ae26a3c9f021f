#pragma once

#include <string>
#include <vector>

#include "text/span.h"

namespace memx::text {

// Overwrites keys, tokens, passwords, private keys and card numbers with one `*` for each code point.
// Returns the masked spans of the new content, in order and apart.
std::vector<Span> mask_secrets(std::string& content);

}  // namespace memx::text
