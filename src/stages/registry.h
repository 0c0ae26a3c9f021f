#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/kernels/precision.h"
#include "pipeline/stage.h"

namespace memx {

struct StageSettings {
  std::string spacy_model;
  kernels::Precision precision = kernels::Precision::kInt8;
  std::vector<std::string> gazetteers;
  std::vector<std::string> entity_types;
};

std::vector<std::string_view> stage_names();

// Throws Error if there is no such stage, or if its model or files cannot be read.
std::unique_ptr<Stage> make_stage(std::string_view name, const StageSettings& settings);

}  // namespace memx
