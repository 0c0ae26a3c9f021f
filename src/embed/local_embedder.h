#pragma once

#include <memory>
#include <string_view>

#include "embed/embedder.h"
#include "nlp/kernels/precision.h"

namespace memx::embed {

// A sentence-transformers model run in this process. Throws models::MissingModel if it is not installed.
std::unique_ptr<Embedder> make_local_embedder(std::string_view name_or_folder,
                                              kernels::Precision precision = kernels::Precision::kInt8);

}  // namespace memx::embed
