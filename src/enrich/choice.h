#pragma once

#include <span>

#include "enrich/clues.h"
#include "enrich/item.h"

// Which of the things of a name an entity is. A wrong link is worse than none.
namespace memx::enrich {

// Whether it is the subject of the article that Wikipedia gives its name to.
bool is_meant(const Item& item, const Clues& clues);

// Whether a hit has the entity's name, and not one that merely starts with it.
bool has_name(const Hit& hit, const Record& entity);

// Null unless one of the namesakes stands out.
const Item* choose_namesake(std::span<const Item* const> namesakes, const Clues& clues);

}  // namespace memx::enrich
