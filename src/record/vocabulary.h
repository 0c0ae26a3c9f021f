#pragma once

#include <array>
#include <string_view>

// The closed sets of values in records and turns.
namespace memx {

inline constexpr auto kMemoryTypes =
    std::to_array<std::string_view>({"fact", "preference", "decision", "correction", "context", "episodic"});

// The least first.
inline constexpr auto kImportances =
    std::to_array<std::string_view>({"transient", "low", "medium", "high", "critical"});

// In the order of Role.
inline constexpr auto kRoleNames = std::to_array<std::string_view>(
    {"user", "assistant", "person", "document", "system", "developer", "tool"});

// Who "I" is in a document: a different person in each conversation.
inline constexpr std::string_view kAuthor = "Author";

}  // namespace memx
