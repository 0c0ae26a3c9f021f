#pragma once

#include <cstdint>

namespace memx::kernels {

enum class Precision : uint8_t { kInt8, kFloat32 };

}  // namespace memx::kernels
