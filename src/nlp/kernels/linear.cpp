#include "nlp/kernels/linear.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>

#include "base/error.h"
#include "nlp/kernels/dispatch.h"

namespace memx::kernels {
namespace {

// Without VNNI, products are first added in 16 bits: a pair from each of `summed_units` units. This is the
// largest sum of such weights that have one sign. Scaled to 128, it leaves the inputs all their 8 bits.
float largest_partial_sum(std::span<const float> weights, size_t summed_units) {
  float largest = 0;
  for (size_t first = 0; first < weights.size(); first += 4 * summed_units) {
    std::array<float, 4> sums{};  // by pair and sign
    for (size_t input = first; input < std::min(first + 4 * summed_units, weights.size()); ++input) {
      sums.at((input & 2) + (weights[input] < 0 ? 1 : 0)) += std::abs(weights[input]);
    }
    largest = std::max(largest, std::ranges::max(sums));
  }
  return largest;
}

void pack_int8_output(std::span<const float> weights, size_t summed_units, size_t lane, PackedBlock& block,
                      std::byte* units) {
  const float largest = largest_partial_sum(weights, summed_units);
  const auto limit = static_cast<float>(128 - summed_units);  // rounding may add a half to each weight
  if (largest == 0) return;
  block.scale[lane] = largest / limit;
  const float inverse = limit / largest;
  for (size_t input = 0; input < weights.size(); ++input) {
    const float scaled = weights[input] * inverse;
    const auto value = static_cast<int>(scaled + std::copysign(0.5F, scaled));
    units[(input / 4 * kBlockOutputs + lane) * sizeof(Unit) + input % 4] = static_cast<std::byte>(value);
    block.correction[lane] -= kInputZero * value;
  }
}

void pack_float_output(std::span<const float> weights, size_t lane, std::byte* units) {
  for (size_t input = 0; input < weights.size(); ++input) {
    std::memcpy(units + (input * kBlockOutputs + lane) * sizeof(Unit), &weights[input], sizeof(Unit));
  }
}

}  // namespace

std::vector<std::byte> pack_linear(ConstView weights, std::span<const float> bias, Precision precision) {
  return pack_units(weights, bias, precision, 1);
}

std::vector<std::byte> pack_units(ConstView weights, std::span<const float> bias, Precision precision,
                                  size_t summed_units) {
  const PackedLinear header{.inputs = static_cast<uint32_t>(weights.columns),
                            .outputs = static_cast<uint32_t>(weights.rows),
                            .precision = precision};
  std::vector<std::byte> packed(header.bytes());
  std::memcpy(packed.data(), &header, sizeof(header));
  for (size_t output = 0; output < weights.rows; ++output) {
    std::byte* start = &packed[header.block_offset(output)];
    auto& block = *reinterpret_cast<PackedBlock*>(start);
    const size_t lane = output % kBlockOutputs;
    if (!bias.empty()) block.bias[lane] = bias[output];
    if (precision == Precision::kInt8) {
      pack_int8_output(weights.row(output), summed_units, lane, block, start + sizeof(block));
    } else {
      pack_float_output(weights.row(output), lane, start + sizeof(block));
    }
  }
  return packed;
}

Linear::Linear(std::span<const std::byte> packed)
    : packed_(reinterpret_cast<const PackedLinear*>(packed.data())) {
  if (packed.size() < sizeof(PackedLinear) || packed.size() != packed_->bytes()) {
    throw Error("a layer of the model has the wrong size");
  }
}

void Linear::apply(ConstView input, View output, size_t first_output) const {
  assert(input.columns == inputs() && input.rows == output.rows && first_output % kBlockOutputs == 0);
  assert(first_output + output.columns <= round_up(outputs(), kBlockOutputs));
  active_kernels().products(packed_->precision).linear(*packed_, input, output, first_output);
}

}  // namespace memx::kernels
