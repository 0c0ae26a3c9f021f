#pragma once

#include <cstdint>
#include <string>

#include "record/turn.h"

namespace memx {

// A turn as a file spells it, in valid UTF-8. What the file does not say stays empty.
struct RawTurn {
  std::string conversation;
  std::string id;
  std::string speaker;
  std::string role;  // where the file gives both a name and a role
  std::string content;
  std::string timestamp;
  std::string tenant;
  std::string owner;
  RawMembers meta;
  uint64_t line = 0;
  std::string fault;  // why it cannot be used; reported unless its role is skipped anyway
};

}  // namespace memx
