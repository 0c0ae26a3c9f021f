#include "memory/worth.h"

#include <cmath>
#include <unordered_map>

#include "memory/particularity.h"
#include "memory/tables.h"
#include "text/table.h"

namespace memx::memory {
namespace {

struct SignHash {
  size_t operator()(const Sign& sign) const {
    return std::hash<std::string_view>()(sign.value) * 31 + sign.group.size();
  }
};

using Weights = std::unordered_map<Sign, std::array<float, kSettings>, SignHash>;

// A row is a sign, then its weight in each setting.
Weights read_weights(std::string_view table) {
  Weights weights;
  for (const auto& section : text::read_table(table)) {
    for (auto row : section.rows) {
      std::array<float, kSettings> by_setting{};
      for (auto weight = by_setting.rbegin(); weight != by_setting.rend(); ++weight) {
        const size_t space = row.rfind(' ');
        *weight = number_in(row.substr(space + 1));
        row = row.substr(0, space);
      }
      weights[{section.name, row}] = by_setting;
    }
  }
  return weights;
}

const Weights& weights_with_vectors() {
  static const Weights weights = read_weights("memory/weights/with_vectors.txt");
  return weights;
}

const Weights& weights_without_vectors() {
  static const Weights weights = read_weights("memory/weights/without_vectors.txt");
  return weights;
}

}  // namespace

float estimate_worth(const Signs& signs, const spacy::Model& model) {
  const Weights& weights = has_vectors(model) ? weights_with_vectors() : weights_without_vectors();
  float score = 0;
  for (const auto& sign : signs.seen) {
    const auto found = weights.find(sign);
    if (found != weights.end()) score += found->second.at(static_cast<size_t>(signs.setting));
  }
  return 1 / (1 + std::exp(-score));
}

}  // namespace memx::memory
