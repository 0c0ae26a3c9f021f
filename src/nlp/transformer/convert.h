#pragma once

#include <filesystem>

#include "nlp/kernels/precision.h"

namespace memx::transformer {

// Packs the linear layers of the folder's weights for the kernels. Only the encoder's become int8.
void convert_weights(const std::filesystem::path& folder, const std::filesystem::path& file,
                     kernels::Precision precision);

}  // namespace memx::transformer
