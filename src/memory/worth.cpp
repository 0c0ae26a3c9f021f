#include "memory/worth.h"

#include <cmath>
#include <unordered_map>

#include "memory/tables.h"
#include "text/table.h"

namespace memx::memory {
namespace {

struct SignHash {
  size_t operator()(const Sign& sign) const {
    return std::hash<std::string_view>()(sign.value) * 31 + sign.group.size();
  }
};

// Two chances, each a logistic model: that a memory is sound, and that a sound one is worth keeping.
class WorthModel {
 public:
  // A row is a sign, then for each chance its weight in each setting.
  explicit WorthModel(std::string_view table) {
    for (const auto& section : text::read_table(table)) {
      if (section.name == "meaning") {
        for (const auto row : section.rows) append_numbers(row, directions_);
        continue;
      }
      for (auto row : section.rows) {
        Weights weights{};
        for (auto weight = weights.rbegin(); weight != weights.rend(); ++weight) {
          const size_t space = row.rfind(' ');
          *weight = number_in(row.substr(space + 1));
          row = row.substr(0, space);
        }
        weights_[{section.name, row}] = weights;
      }
    }
  }

  float estimate(const Signs& signs) const {
    std::array<float, kChances> scores{};
    for (const auto& sign : signs.seen) {
      const auto found = weights_.find(sign);
      for (size_t chance = 0; chance < kChances && found != weights_.end(); ++chance)
        scores[chance] += found->second.at(chance * kSettings + static_cast<size_t>(signs.setting));
    }
    float both = 1;
    for (size_t chance = 0; chance < kChances; ++chance) {
      if (directions_.size() == kChances * kVectorWidth)
        scores[chance] += dot(signs.meaning.data(), &directions_[chance * kVectorWidth]);
      both /= 1 + std::exp(-scores[chance]);
    }
    return both;
  }

 private:
  static constexpr size_t kChances = 2;
  using Weights = std::array<float, kChances * kSettings>;

  std::unordered_map<Sign, Weights, SignHash> weights_;
  std::vector<float> directions_;  // for each chance, a weight for each dimension of a meaning
};

}  // namespace

float estimate_worth(const Signs& signs, const spacy::Model& model) {
  if (has_vectors(model)) {
    static const WorthModel with_vectors("memory/weights/with_vectors.txt");
    return with_vectors.estimate(signs);
  }
  static const WorthModel without_vectors("memory/weights/without_vectors.txt");
  return without_vectors.estimate(signs);
}

}  // namespace memx::memory
