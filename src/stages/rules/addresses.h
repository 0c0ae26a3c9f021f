#pragma once

#include <string_view>
#include <vector>

#include "annotation/candidate.h"

namespace memx::rules {

// Adds the URLs, the e-mail addresses with the people that they name, and the @mentions.
void find_addresses(std::string_view text, std::vector<EntityCandidate>& found);

}  // namespace memx::rules
