#include "nlp/kernels/activations.h"

#include <cassert>
#include <cmath>

#include "nlp/kernels/instruction_set.h"

// Highway includes this file again for each target.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nlp/kernels/activations.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace memx::kernels::activations::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::ScalableTag<float>;
using Single = hn::CappedTag<float, 1>;
constexpr size_t kWide = hn::MaxLanes(Wide());

template <typename Lanes, size_t kRows, size_t kVectors>
HWY_INLINE void multiply_corner(ConstView left, ConstView right, View product) {
  constexpr Lanes kTag;
  constexpr size_t kLanes = hn::MaxLanes(kTag);
  hn::Vec<Lanes> sums[kRows * kVectors];  // NOLINT(*-avoid-c-arrays): kept in registers
#pragma GCC unroll 16
  for (auto& sum : sums) sum = hn::Zero(kTag);
  for (size_t step = 0; step < left.columns; ++step) {
#pragma GCC unroll 16
    for (size_t i = 0; i < kRows * kVectors; ++i) {
      sums[i] = hn::MulAdd(hn::Set(kTag, left[i / kVectors][step]),
                           hn::LoadU(kTag, right[step] + i % kVectors * kLanes), sums[i]);
    }
  }
#pragma GCC unroll 16
  for (size_t i = 0; i < kRows * kVectors; ++i) {
    hn::StoreU(sums[i], kTag, product[i / kVectors] + i % kVectors * kLanes);
  }
}

// Computes columns from `column` on, kVectors vectors at a time, and returns the first that is left.
template <typename Lanes, size_t kVectors>
HWY_NOINLINE size_t multiply_columns(ConstView left, ConstView right, View product, size_t column) {
  constexpr size_t kRows = 4;
  constexpr size_t kColumns = kVectors * hn::MaxLanes(Lanes());
  for (; column + kColumns <= product.columns; column += kColumns) {
    const ConstView from = right.slice_columns(column, kColumns);
    const View to = product.slice_columns(column, kColumns);
    size_t row = 0;
    for (; row + kRows <= left.rows; row += kRows) {
      multiply_corner<Lanes, kRows, kVectors>(left.slice_rows(row, kRows), from, to.slice_rows(row, kRows));
    }
    for (; row < left.rows; ++row) {
      multiply_corner<Lanes, 1, kVectors>(left.slice_rows(row, 1), from, to.slice_rows(row, 1));
    }
  }
  return column;
}

inline void multiply(ConstView left, ConstView right, View product) {
  size_t column = 0;
  if (HWY_TARGET == HWY_AVX3) column = multiply_columns<Wide, 4>(left, right, product, column);
  column = multiply_columns<Wide, 2>(left, right, product, column);
  column = multiply_columns<Wide, 1>(left, right, product, column);
  multiply_columns<Single, 1>(left, right, product, column);
}

inline void add_and_normalize(View rows, ConstView residual, const LayerNorm& norm) {
  constexpr Wide kTag;
  const size_t size = rows.columns;
  const size_t whole = size / kWide * kWide;
  for (size_t index = 0; index < rows.rows; ++index) {
    float* row = rows[index];
    auto sums = hn::Zero(kTag);
    for (size_t at = 0; at < whole; at += kWide) {
      const auto sum = hn::LoadU(kTag, row + at) + hn::LoadU(kTag, residual[index] + at);
      hn::StoreU(sum, kTag, row + at);
      sums += sum;
    }
    float total = hn::GetLane(hn::SumOfLanes(kTag, sums));
    for (size_t at = whole; at < size; ++at) total += row[at] += residual[index][at];
    const float mean = total / static_cast<float>(size);

    auto squares = hn::Zero(kTag);
    for (size_t at = 0; at < whole; at += kWide) {
      const auto centred = hn::LoadU(kTag, row + at) - hn::Set(kTag, mean);
      squares = hn::MulAdd(centred, centred, squares);
    }
    total = hn::GetLane(hn::SumOfLanes(kTag, squares));
    for (size_t at = whole; at < size; ++at) total += (row[at] - mean) * (row[at] - mean);
    const float scale = 1 / std::sqrt(total / static_cast<float>(size) + norm.epsilon);

    for (size_t at = 0; at < whole; at += kWide) {
      const auto normal = (hn::LoadU(kTag, row + at) - hn::Set(kTag, mean)) * hn::Set(kTag, scale);
      hn::StoreU(hn::MulAdd(normal, hn::LoadU(kTag, &norm.gain[at]), hn::LoadU(kTag, &norm.bias[at])), kTag,
                 row + at);
    }
    for (size_t at = whole; at < size; ++at)
      row[at] = (row[at] - mean) * scale * norm.gain[at] + norm.bias[at];
  }
}

}  // namespace memx::kernels::activations::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memx::kernels {
namespace activations {

struct Table {
  void (*multiply)(ConstView, ConstView, View);
  void (*add_and_normalize)(View, ConstView, const LayerNorm&);
};

static Table active() {
  [[maybe_unused]] const InstructionSet set = instruction_set();
#if HWY_TARGETS & HWY_AVX3
  if (set >= InstructionSet::kAvx512) return {N_AVX3::multiply, N_AVX3::add_and_normalize};
#endif
#if HWY_TARGETS & HWY_AVX2
  if (set >= InstructionSet::kAvx2) return {N_AVX2::multiply, N_AVX2::add_and_normalize};
#endif
  return {HWY_NAMESPACE::multiply, HWY_NAMESPACE::add_and_normalize};
}

}  // namespace activations

void multiply(ConstView left, ConstView right, View product) {
  assert(left.columns == right.rows && left.rows == product.rows && right.columns == product.columns);
  activations::active().multiply(left, right, product);
}

void add_and_normalize(View rows, ConstView residual, const LayerNorm& norm) {
  assert(rows.rows == residual.rows && rows.columns == residual.columns && rows.columns == norm.gain.size());
  activations::active().add_and_normalize(rows, residual, norm);
}

}  // namespace memx::kernels
#endif
