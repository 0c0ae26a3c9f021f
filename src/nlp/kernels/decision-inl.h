// The kernel of decision.h. dispatch.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace memx::kernels::HWY_NAMESPACE {

// Four vectors of both pieces at a time, so that the additions need not wait for each other.
HWY_INLINE void sum_and_keep_larger(std::span<const float* const> terms, float* hidden) {
  constexpr size_t kVectors = 4;
  for (size_t at = 0; at < kDecisionWidth; at += kVectors * kLanes) {
    Floats sums[2 * kVectors];  // NOLINT(*-avoid-c-arrays): kept in registers
#pragma GCC unroll 8
    for (Floats& sum : sums) sum = splat(0);
    for (const float* term : terms) {
#pragma GCC unroll 8
      for (size_t i = 0; i < 2 * kVectors; ++i) {
        sums[i] += load(term + i / kVectors * kDecisionWidth + at + i % kVectors * kLanes);
      }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < kVectors; ++i)
      store(hn::Max(sums[i], sums[kVectors + i]), hidden + at + i * kLanes);
  }
}

template <typename Arithmetic>
size_t decide(std::span<const float* const> terms, const PackedLinear& output, const float* penalties,
              float* scores) {
  constexpr size_t kUnits = kDecisionWidth / Arithmetic::kUnitInputs;
  HWY_ALIGN std::array<float, kDecisionWidth> hidden;   // NOLINT(*-member-init)
  HWY_ALIGN std::array<Unit, kTileRows * kUnits> tile;  // NOLINT(*-member-init)
  float scale = 0;
  sum_and_keep_larger(terms, hidden.data());
  encode_tile<Arithmetic>({hidden.data(), 1, kDecisionWidth}, tile.data(), &scale);
  size_t column = 0;
  for (; column < output.outputs; column += kBlockOutputs) {
    multiply_rows<Arithmetic, 1>(tile.data(), &scale, kUnits, output.block_of(column), scores + column, 0);
  }
  return argmax({scores, column}, penalties);
}

}  // namespace memx::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
