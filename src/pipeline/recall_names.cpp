#include "pipeline/recall_names.h"

#include <algorithm>

#include "record/vocabulary.h"

namespace memx {
namespace {

constexpr size_t kRememberedNames = 128;
constexpr float kWorthRemembering = 0.5F;
constexpr float kKeepsItsOwnType = 0.7F;  // the friend Florence, and the city

// By how much a surer mention multiplies a mention's odds.
constexpr float kSameTypeOdds = 6;
constexpr float kOtherTypeOdds = 4;

void remember_name(NameHistory& history, NameHistory::Reading reading) {
  auto& readings = history.readings;
  const auto earlier = std::ranges::find(readings, reading.name, &NameHistory::Reading::name);
  if (earlier != readings.end()) {
    if (earlier->confidence > reading.confidence) reading = *earlier;
    readings.erase(earlier);
  } else if (readings.size() == kRememberedNames) {
    readings.erase(readings.begin());
  }
  readings.push_back(reading);
}

bool is_open_to_recall(const EntityCandidate& entity) {
  return entity.reason.empty() && !entity.listed && is_name_type(entity.type);
}

}  // namespace

void recall_names(std::vector<EntityCandidate>& entities, NameHistory& history) {
  for (const auto& entity : entities) {
    if (entity.confidence < kWorthRemembering || !is_open_to_recall(entity)) continue;
    const auto type = static_cast<uint8_t>(std::ranges::find(kNameTypes, entity.type) - kNameTypes.begin());
    const std::string_view name = entity.name;
    remember_name(history, {name_hash(name), type, entity.confidence});
    if (const size_t space = name.find(' '); entity.type == "person" && space != std::string_view::npos) {
      remember_name(history, {name_hash(name.substr(0, space)), type, entity.confidence});
      remember_name(history, {name_hash(name.substr(name.rfind(' ') + 1)), type, entity.confidence});
    }
  }
  for (auto& entity : entities) {
    if (!is_open_to_recall(entity)) continue;
    const auto surer =
        std::ranges::find(history.readings, name_hash(entity.name), &NameHistory::Reading::name);
    if (surer == history.readings.end() || surer->confidence <= entity.confidence) continue;
    const auto type = kNameTypes.at(surer->type);
    if (type != entity.type && entity.confidence >= kKeepsItsOwnType) continue;
    const float raised = entity.confidence * (type == entity.type ? kSameTypeOdds : kOtherTypeOdds);
    entity.confidence = std::min(surer->confidence, raised / (raised + 1 - entity.confidence));
    entity.type = type;
  }
}

}  // namespace memx
