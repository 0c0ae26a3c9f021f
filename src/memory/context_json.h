#pragma once

#include <string>
#include <string_view>

#include "memory/context.h"

// Lets a conversation that goes on in a later run keep its referents.
namespace memx::memory {

std::string save_context(const Context& context);

// Context only helps the next few turns, so what cannot be read starts afresh.
Context load_context(std::string_view saved);

}  // namespace memx::memory
