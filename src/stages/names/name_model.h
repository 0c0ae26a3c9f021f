#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "annotation/candidate.h"
#include "stages/names/features.h"

namespace memx::names {

// Logistic regression from a span's features to its type, or to "not a name, or not all of one".
// scripts/fit-entities writes the weights.
class NameModel {
 public:
  explicit NameModel(std::string_view embedded_name);

  // Adds the span under its likeliest type, unless that is very unlikely.
  void propose(const Words& words, NameSpan span, const Features& features,
               std::vector<EntityCandidate>& found) const;

 private:
  static constexpr std::array<std::string_view, 8> kTypes{"none",    "person", "organization", "location",
                                                          "product", "event",  "work",         "group"};
  using Row = std::array<float, kTypes.size()>;

  std::unordered_map<uint64_t, Row> features_;
  std::vector<Row> vector_;
};

}  // namespace memx::names
