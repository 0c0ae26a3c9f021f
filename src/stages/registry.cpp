#include "stages/registry.h"

#include <array>

#include "base/error.h"
#include "stages/rules_stage.h"
#include "stages/spacy_stage.h"

namespace memx {
namespace {

struct StageMaker {
  std::string_view name;
  std::unique_ptr<Stage> (*make)(const StageSettings&);
};

constexpr std::array kStageMakers{
    StageMaker{"rules", make_rules_stage},
};

}  // namespace

std::unique_ptr<Stage> make_stage(std::string_view name, const StageSettings& settings) {
  std::string known;
  for (const auto& maker : kStageMakers) {
    if (maker.name == name) return maker.make(settings);
    known.append(known.empty() ? "" : ", ").append(maker.name);
  }
  throw Error("there is no stage \"" + std::string(name) + "\"; the stages are " + known);
}

}  // namespace memx
