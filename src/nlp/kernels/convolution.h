#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "nlp/kernels/matrix.h"
#include "nlp/kernels/ops.h"
#include "nlp/kernels/packed.h"

namespace memx::kernels {

constexpr size_t kConvolutionWidth = 96;
constexpr size_t kConvolutionPieces = 3;
constexpr size_t kConvolutionSummedUnits = 2;  // see pack_units

// `weights` is [piece][output] by [previous, own, next row][input], and `bias` is [piece][output].
std::vector<std::byte> pack_convolution(ConstView weights, std::span<const float> bias, Precision precision);

// One residual layer of a maxout window encoder: y[t] = x[t] + norm(maxout(x[t-1], x[t], x[t+1])).
//
// It works on pairs of rows by Winograd's F(2,3), which takes four products of a row with a matrix
// where the plain way takes six.
struct Convolution {
  Convolution(std::span<const std::byte> packed, LayerNorm layer_norm);

  // For each t in `pairs`, reads rows t-1 to t+2 of `input` and writes rows t and t+1 of `output`.
  // Row t's result does not depend on row t+2.
  void apply(ConstView input, std::span<const uint32_t> pairs, View output) const;

  std::array<const PackedLinear*, 4> terms{};
  LayerNorm norm;
};

}  // namespace memx::kernels
