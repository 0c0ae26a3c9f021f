#include "memory/tables.h"

#include "text/table.h"

namespace memx::memory {

Pairs read_pairs(std::string_view table, std::string_view section) {
  Pairs pairs;
  for (const auto& candidate : text::read_table(table)) {
    if (candidate.name != section) continue;
    for (const auto item : candidate.items()) {
      const size_t space = item.find(' ');
      pairs.emplace(item.substr(0, space), item.substr(space + 1));
    }
  }
  return pairs;
}

}  // namespace memx::memory
