#pragma once

#include <cstdint>
#include <string_view>

#include "record/record.h"
#include "resolve/gist.h"

namespace memx::resolve {

// What a memory takes into use or gives up, whatever its verbs. A key of 0 is none.
struct Choice {
  uint64_t taken = 0;    // by a decision; who takes it, and what
  uint64_t dropped = 0;  // by a decision or a deed
  uint64_t purpose = 0;  // "for orders"
  bool refuses = false;  // a decision against a thing, that says no more
};

// `holder` tells apart those who choose.
Choice choice_of(const Record& memory, const Gist& gist, std::string_view holder);

}  // namespace memx::resolve
