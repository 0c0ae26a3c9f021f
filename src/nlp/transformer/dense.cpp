#include "nlp/transformer/dense.h"

#include <utility>

#include "nlp/kernels/activations.h"

namespace memx::transformer {

void Dense::apply(View input, View output) const {
  if (loud.empty()) return quiet.apply(input, output);
  thread_local kernels::Buffer<float> buffer;
  const View aside = buffer.matrix(input.rows, loud.size());
  for (size_t row = 0; row < input.rows; ++row) {
    for (size_t at = 0; at < loud.size(); ++at) aside[row][at] = std::exchange(input[row][loud[at]], 0.0F);
  }
  quiet.apply(input, output);
  kernels::add_product(aside, loud_weights, output);
  for (size_t row = 0; row < input.rows; ++row) {
    for (size_t at = 0; at < loud.size(); ++at) input[row][loud[at]] = aside[row][at];
  }
}

}  // namespace memx::transformer
