// Prints two rates in billions of operations a second, for the instruction set that MEMX_ISA chooses: an
// int8 layer of the spaCy encoder, and the core's 8-bit multiply instruction with nothing else to do.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <random>
#include <vector>

#include "nlp/kernels/convolution.h"
#include "nlp/kernels/instruction_set.h"

namespace {

using namespace memx::kernels;

// The best of many short runs, which a busy machine disturbs least.
template <typename Work>
double best_rate(double products, Work work) {
  constexpr int kRuns = 200;
  constexpr int kRepeats = 8;
  std::clock_t best = CLOCKS_PER_SEC;
  for (int run = 0; run < kRuns; ++run) {
    const std::clock_t start = std::clock();
    for (int repeat = 0; repeat < kRepeats; ++repeat) work();
    best = std::min(best, std::clock() - start);
  }
  return 2 * products * kRepeats * CLOCKS_PER_SEC / static_cast<double>(best) / 1e9;
}

double layer_rate() {
  constexpr size_t kWidth = kConvolutionWidth;
  constexpr size_t kOutputs = kConvolutionPieces * kWidth;
  constexpr size_t kPairs = 144;
  constexpr size_t kRows = 2 * kPairs + 2;
  std::vector<float> values(3 * kWidth * kOutputs);
  std::ranges::generate(
      values, [random = std::minstd_rand()]() mutable { return std::normal_distribution<float>()(random); });
  const std::span some = values;
  const auto packed =
      pack_convolution({values.data(), kOutputs, 3 * kWidth}, some.first(kOutputs), Precision::kInt8);
  Buffer<std::byte> aligned;
  std::byte* weights = aligned.reserve(packed.size());
  std::ranges::copy(packed, weights);
  const Convolution layer({weights, packed.size()}, {some.first(kWidth), some.last(kWidth), 1e-8F});

  Buffer<float> buffer;
  const View rows = buffer.matrix(2 * kRows, kWidth);
  std::copy_n(values.data(), kRows * kWidth, rows.data);
  std::vector<uint32_t> pairs;
  for (uint32_t pair = 0; pair < kPairs; ++pair) pairs.push_back(2 * pair + 1);
  return best_rate(kPairs * layer.terms.size() * kWidth * kOutputs,
                   [&] { layer.apply(rows.slice_rows(0, kRows), pairs, rows.slice_rows(kRows, kRows)); });
}

// Twelve instructions that do not wait for each other.
#define MEMX_TWELVE(instruction)                                                                     \
  asm volatile(".irp r,0,1,2,3,4,5,6,7,8,9,10,11\n" instruction "\\r\n.endr" ::                      \
                   : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", \
                     "xmm10", "xmm11")

template <typename Twelve>
double instruction_rate(int bytes, Twelve twelve) {
  constexpr int kRounds = 20000;
  return best_rate(12.0 * bytes * kRounds, [&] {
    for (int round = 0; round < kRounds; ++round) twelve();
  });
}

double peak_rate() {
  switch (instruction_set()) {
#ifdef __x86_64__
    case InstructionSet::kAvx512Vnni:
      return instruction_rate(64, [] { MEMX_TWELVE("vpdpbusd %%zmm14, %%zmm15, %%zmm"); });
    case InstructionSet::kAvxVnni:
      return instruction_rate(32, [] { MEMX_TWELVE("%{vex%} vpdpbusd %%ymm14, %%ymm15, %%ymm"); });
    case InstructionSet::kAvx512:
      return instruction_rate(64, [] { MEMX_TWELVE("vpmaddubsw %%zmm14, %%zmm15, %%zmm"); });
    case InstructionSet::kAvx2:
      return instruction_rate(32, [] { MEMX_TWELVE("vpmaddubsw %%ymm14, %%ymm15, %%ymm"); });
    case InstructionSet::kSsse3:
      return instruction_rate(16, [] { MEMX_TWELVE("pmaddubsw %%xmm15, %%xmm"); });
#endif
    default:
      return 0;
  }
}

}  // namespace

int main() {
  const double layer = layer_rate();
  fmt::print("{:.0f} {:.0f}\n", layer, peak_rate());
}
