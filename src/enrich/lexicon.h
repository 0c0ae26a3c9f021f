#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/string_map.h"

namespace memx::enrich {

// A section of data/enrich/linking.txt; empty if there is none of this name.
const StringSet& words_under(std::string_view section);

// Whether the word, or its singular, is in the section.
bool is_under(std::string_view section, std::string_view word);

// Whether a name in lower case is that of a country or a state.
bool is_region(std::string_view name);

// What "linguist" and "linguistics" share.
std::string stem_of(std::string_view word);

}  // namespace memx::enrich
