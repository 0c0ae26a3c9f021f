#include "nlp/kernels/decision.h"

#include <cassert>

#include "nlp/kernels/dispatch.h"

namespace memx::kernels {

size_t decide(std::span<const float* const> terms, const Linear& output, const float* penalties,
              float* scores) {
  assert(output.inputs() == kDecisionWidth);
  return active_kernels()
      .products(output.packed().precision)
      .decide(terms, output.packed(), penalties, scores);
}

}  // namespace memx::kernels
