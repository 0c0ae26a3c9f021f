#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "eval/labels.h"
#include "record/record.h"

namespace memx::eval {

enum class Match : uint8_t { kExact, kOverlap };

// How one turn's labels and records of one kind pair off. It points into them.
struct Pairing {
  std::vector<const Record*> right;
  std::vector<const Label*> missed;
  std::vector<const Record*> extra;
};

Pairing pair_off(std::span<const Label> labels, std::span<const Record> records, Match match);

}  // namespace memx::eval
