#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "nlp/kernels/matrix.h"
#include "nlp/kernels/precision.h"

// The layout of packed weights. It is the same for every instruction set, so a model file is too.
// A change to it takes a new version of every model format.
namespace memx::kernels {

constexpr size_t kBlockOutputs = 32;
constexpr size_t kInputMultiple = 32;
constexpr int kInputZero = 128;  // quantised inputs are unsigned, and this stands for zero

// Four bytes of a row: one float32 or four int8, which is what one lane multiplies in one step.
using Unit = uint32_t;

// The weights of kBlockOutputs outputs. Unit weights[units][kBlockOutputs] follows it.
struct PackedBlock {
  std::array<float, kBlockOutputs> scale;
  std::array<float, kBlockOutputs> bias;
  // -kInputZero times the sum of an output's int8 weights.
  std::array<int32_t, kBlockOutputs> correction;
};

// The blocks follow it.
struct PackedLinear {
  uint32_t inputs;
  uint32_t outputs;
  Precision precision;
  std::array<uint8_t, kCacheLine - 9> unused;

  size_t units() const { return round_up(inputs, kInputMultiple) / (precision == Precision::kInt8 ? 4 : 1); }
  size_t block_bytes() const { return sizeof(PackedBlock) + units() * kBlockOutputs * sizeof(Unit); }
  size_t block_offset(size_t output) const { return sizeof(*this) + output / kBlockOutputs * block_bytes(); }
  size_t bytes() const { return block_offset(round_up(outputs, kBlockOutputs)); }
  const PackedBlock& block_of(size_t output) const {
    return *reinterpret_cast<const PackedBlock*>(reinterpret_cast<const char*>(this) + block_offset(output));
  }
};
static_assert(sizeof(PackedLinear) == kCacheLine);

// pack_linear, for a kernel that adds the int8 products of `summed_units` units before it widens them.
// With two, CPUs without VNNI multiply a quarter less, and the weights lose about half a bit.
std::vector<std::byte> pack_units(ConstView weights, std::span<const float> bias, Precision precision,
                                  size_t summed_units);

}  // namespace memx::kernels
