#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace memx::enrich {

struct Coordinates {
  double latitude = 0;
  double longitude = 0;

  bool are_valid() const { return std::abs(latitude) <= 90 && std::abs(longitude) <= 180; }
};

// What Wikidata says of a thing.
struct Item {
  std::string id;
  std::string title;  // of its English article; empty if it has none
  std::string description;
  std::vector<std::string> classes;        // what it is an instance of
  uint64_t fame = 0;                       // how many of Wikimedia's sites have a page on it
  bool has_position = false;               // on any globe
  std::optional<Coordinates> coordinates;  // on Earth
};

// What Wikipedia has under a name.
struct Page {
  bool is_ambiguous = false;
  std::string title;  // empty if there is no article of its own
  std::string item;
};

// A result of Wikidata's search.
struct Hit {
  std::string item;
  std::string matched;  // the label or alias
};

}  // namespace memx::enrich
