#pragma once

#include <string>

#include "nlp/kernels/linear.h"
#include "nlp/kernels/ops.h"
#include "nlp/model_file.h"
#include "nlp/spacy/format.h"

namespace memx::spacy {

// The sections of one component, in one precision.
struct Weights {
  const nlp::ModelFile& file;
  kernels::Precision precision;
  std::string component;

  std::string section(const std::string& name) const { return component + "." + name; }
  std::span<const std::byte> packed(const std::string& name) const {
    return file.array(layer_section(section(name), precision));
  }
  kernels::Linear linear(const std::string& name) const { return kernels::Linear(packed(name)); }
  kernels::LayerNorm norm(const std::string& name) const {
    return {file.array<float>(section(name + ".gain")), file.array<float>(section(name + ".bias")), 1e-8F};
  }
};

}  // namespace memx::spacy
