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

struct Weights {
  std::unordered_map<Sign, float, SignHash> of_sign;

  float bias = 0;
};

Weights read_weights(std::string_view table) {
  Weights weights;
  for (const auto& section : text::read_table(table)) {
    for (const auto row : section.rows) {
      if (section.name == "bias") {
        weights.bias = number_in(row);
      } else {
        const size_t space = row.rfind(' ');
        weights.of_sign[{section.name, row.substr(0, space)}] = number_in(row.substr(space + 1));
      }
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
  float score = weights.bias;
  for (const auto& sign : signs) {
    if (const auto found = weights.of_sign.find(sign); found != weights.of_sign.end()) score += found->second;
  }
  return 1 / (1 + std::exp(-score));
}

}  // namespace memx::memory
