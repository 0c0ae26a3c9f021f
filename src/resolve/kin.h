#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "record/record.h"

namespace memx::resolve {

struct Statement;

// What a claim tells of who someone's relative is.
struct Kin {
  static constexpr uint64_t kSeveral = 1;

  uint64_t tie = 0;     // whose relative, and which: User's sister
  uint64_t person = 0;  // the key of the name, kSeveral, or 0 if it does not say
};

// `suffix` is what the claim adds to the key of a name.
std::vector<Kin> kin_of(const Record& claim, std::string_view suffix);

// Makes "User's sister moved" a claim about the one sister whose name is known. It takes a whole block, so a
// second sister counts however late she comes up.
void name_relatives(std::span<Statement* const> block);

}  // namespace memx::resolve
