#pragma once

#include <cstddef>
#include <span>

#include "nlp/kernels/linear.h"

namespace memx::kernels {

constexpr size_t kDecisionWidth = 64;

// One step of a transition system, which has to wait for the step before it and so is a single kernel.
// Sums `terms`, each two pieces of kDecisionWidth, keeps the larger piece, applies `output` to get
// `scores` (whole blocks of them), and returns argmax(scores, penalties).
size_t decide(std::span<const float* const> terms, const Linear& output, const float* penalties,
              float* scores);

}  // namespace memx::kernels
