#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "record/record.h"
#include "resolve/gist.h"

namespace memx::resolve {

struct Matter;

// What a claim says of a matter that has one value at a time, such as where someone lives.
struct Holding {
  enum class Act : uint8_t { kHolds, kBegins, kEnds, kPerhaps };

  uint64_t matter = 0;  // and whose it is
  std::string value;
  Act act = Act::kHolds;
  bool is_place = false;
  bool is_region = false;  // a country or the like, which may hold the town that another claim names

  // Set if it is said of a relative without a name. `matter` is then 0, unless a person has only one such.
  const Matter* of_relative = nullptr;

  bool has_value_of(const Holding& other) const;
};

// `whose` is the key of a holder.
uint64_t matter_key(uint64_t whose, const Matter& matter);

// `holder` tells apart those whose matters they are.
std::vector<Holding> holdings_of(const Record& memory, const Gist& gist, std::string_view holder);
std::vector<Holding> holdings_of(const Record& relation, std::string_view holder);

}  // namespace memx::resolve
