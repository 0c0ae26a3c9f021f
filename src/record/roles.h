#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "record/turn.h"

namespace memx {

// The speakers' names that stand for a role, in lower case with commas between them.
inline constexpr auto kRoleSpellings = std::to_array<std::pair<Role, std::string_view>>({
    {Role::kUser, "user, human, customer, client"},
    {Role::kAssistant, "assistant, agent, bot, ai, model, support"},
    {Role::kSystem, "system"},
    {Role::kDeveloper, "developer"},
    {Role::kTool, "tool, function"},
});

}  // namespace memx
