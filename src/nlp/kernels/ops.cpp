#include "nlp/kernels/ops.h"

#include "nlp/kernels/dispatch.h"

namespace memx::kernels {

void LayerNorm::apply(View rows) const {
  active_kernels().layer_norm(*this, rows);
}

void add_rows(std::span<const float* const> terms, std::span<float> sum) {
  active_kernels().add_rows(terms, sum);
}

void maxout(ConstView pieces, View output) {
  active_kernels().maxout(pieces, output);
}

size_t argmax(std::span<const float> scores, const float* penalties) {
  return active_kernels().argmax(scores, penalties);
}

void gelu(std::span<float> values) {
  active_kernels().gelu(values);
}

void softmax(std::span<float> values, float scale) {
  active_kernels().softmax(values, scale);
}

}  // namespace memx::kernels
