#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "resolve/statement.h"

namespace memx::resolve {

// The statements of one turn, which are true together.
using TurnStatements = std::vector<Statement*>;

// Takes statements in the order of arrival, and gives their turns in the order of time. A turn without a time
// follows all that arrived before it. A turn's memories and relations are first made to agree on its matters.
std::vector<TurnStatements> turns_in_order(std::span<Statement* const> statements);

}  // namespace memx::resolve
