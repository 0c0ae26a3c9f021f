#pragma once

#include <string>
#include <string_view>

namespace memx {

// memx's own name for an entity label that it knows, such as "PER" or "GPE", and else the label in lower
// case.
std::string type_of_label(std::string_view label);

}  // namespace memx
