#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/recent_map.h"
#include "base/string_map.h"
#include "record/record.h"

namespace memx::enrich {

// An entity that may be looked up, and what the records around it say of it.
struct Clues {
  Record* entity = nullptr;
  StringSet stems;     // of the words beside its name
  std::string region;  // "Texas", after "Paris, "
};

// Decides which names may leave the machine.
class ClueReader {
 public:
  // In the order of the records. Someone who has been found to be private stays so in later calls.
  std::vector<Clues> read(std::span<Record> records);

 private:
  static constexpr size_t kRememberedPeople = 1U << 16U;

  RecentMap<bool> private_people_{kRememberedPeople};
};

}  // namespace memx::enrich
