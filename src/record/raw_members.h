#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "record/turn.h"

namespace memx {

// The member goes last, in place of any with that key.
inline void set_member(RawMembers& members, std::string_view key, std::string json) {
  std::erase_if(members, [&](const auto& member) { return member.first == key; });
  members.emplace_back(key, std::move(json));
}

}  // namespace memx
