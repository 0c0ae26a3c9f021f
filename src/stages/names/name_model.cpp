#include "stages/names/name_model.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "text/table.h"

namespace memx::names {
namespace {

constexpr float kWorthProposing = 0.1F;
constexpr float kWeightUnit = 0.01F;

}  // namespace

// A row is the weights in hundredths, then the feature that they belong to.
NameModel::NameModel(std::string_view embedded_name) {
  for (const auto& section : text::read_table(embedded_name)) {
    if (section.name == "features") features_.reserve(section.rows.size());
    for (const auto line : section.rows) {
      Row row{};
      const char* at = line.data();
      const char* const end = at + line.size();
      for (float& weight : row) {
        int units = 0;
        at = std::from_chars(at, end, units).ptr;
        if (at != end) ++at;
        weight = static_cast<float>(units) * kWeightUnit;
      }
      if (section.name == "vector") {
        vector_.push_back(row);
      } else {
        features_.emplace(feature_hash({at, end}), row);
      }
    }
  }
}

void NameModel::propose(const Words& words, NameSpan span, const Features& features,
                        std::vector<EntityCandidate>& found) const {
  Row scores{};
  const auto add = [&](const Row& row, float amount) {
    for (size_t type = 0; type < row.size(); ++type) scores[type] += row[type] * amount;
  };
  for (const auto& feature : features.values) {
    if (const auto row = features_.find(feature.hash); row != features_.end())
      add(row->second, feature.value);
  }
  if (features.vector.size() == vector_.size()) {
    for (size_t i = 0; i < vector_.size(); ++i) add(vector_[i], features.vector[i]);
  }
  const auto best = static_cast<size_t>(std::max_element(scores.begin() + 1, scores.end()) - scores.begin());
  float total = 0;
  for (const float score : scores) total += std::exp(score - scores[best]);
  if (1 / total < kWorthProposing) return;

  EntityCandidate& entity = found.emplace_back();
  entity.span = bytes_of(words, span);
  entity.type = kTypes[best];
  entity.confidence = std::min(1 / total, 0.98F);
  entity.name = entity.span.of(words.text);
}

}  // namespace memx::names
