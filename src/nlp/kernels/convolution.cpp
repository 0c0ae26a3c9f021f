#include "nlp/kernels/convolution.h"

#include "base/error.h"
#include "nlp/kernels/dispatch.h"
#include "nlp/kernels/linear.h"

namespace memx::kernels {

std::vector<std::byte> pack_convolution(ConstView weights, std::span<const float> bias, Precision precision) {
  constexpr size_t kWidth = kConvolutionWidth;
  constexpr std::array<std::array<float, 3>, 4> kTaps = {{{1, 0, 0}, {.5, .5, .5}, {.5, -.5, .5}, {0, 0, 1}}};
  std::vector<std::byte> packed;
  Buffer<float> buffer;
  const View term = buffer.matrix(weights.rows, kWidth);
  for (size_t index = 0; index < kTaps.size(); ++index) {
    const auto [previous, own, next] = kTaps.at(index);
    for (size_t output = 0; output < term.rows; ++output) {
      const float* taps = weights[output];
      for (size_t input = 0; input < kWidth; ++input) {
        term[output][input] =
            previous * taps[input] + own * taps[kWidth + input] + next * taps[2 * kWidth + input];
      }
    }
    // The second term is added to both rows of a pair, so it carries the bias.
    const auto bytes =
        pack_units(term, index == 1 ? bias : std::span<const float>(), precision, kConvolutionSummedUnits);
    packed.insert(packed.end(), bytes.begin(), bytes.end());
  }
  return packed;
}

Convolution::Convolution(std::span<const std::byte> packed, LayerNorm layer_norm) : norm(layer_norm) {
  const size_t size = packed.size() / terms.size();
  for (size_t index = 0; index < terms.size(); ++index) {
    const Linear term(packed.subspan(index * size, size));
    if (term.inputs() != kConvolutionWidth || term.outputs() != kConvolutionWidth * kConvolutionPieces) {
      throw Error("a convolution of the model has the wrong size");
    }
    terms.at(index) = &term.packed();
  }
}

void Convolution::apply(ConstView input, std::span<const uint32_t> pairs, View output) const {
  active_kernels().products(terms[0]->precision).convolve(*this, input, pairs, output);
}

}  // namespace memx::kernels
