#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "record/record.h"

namespace memx::eval {

struct Place {
  uint64_t start = 0;  // code points in the turn's content
  uint64_t end = 0;
};

// One record that the user expects of a turn. What it leaves empty is not compared.
struct Label {
  Kind kind = Kind::kEntity;
  std::string type;
  std::string text;  // an entity's name, or a memory's words
  std::optional<Place> place;
  std::string subject;
  std::string object;
};

// By Kind. A turn is scored only on the kinds that it has a list for, and an empty list expects nothing.
using TurnLabels = std::array<std::optional<std::vector<Label>>, 3>;

class BadLabels : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// `json` is an object, or a string that holds one, as a spreadsheet's cell does. Throws BadLabels.
TurnLabels parse_labels(std::string_view json, std::string_view content);

}  // namespace memx::eval
