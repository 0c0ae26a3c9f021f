#pragma once

#include <string>

#include "mcp/server.h"

namespace memx::mcp {

// Throws Error if the value does not fit the schema. It knows the keywords that data/mcp/tools.json uses. A
// member that is null counts as absent, and is removed.
void check_arguments(Json& value, const Json& schema, const std::string& name = "arguments");

}  // namespace memx::mcp
