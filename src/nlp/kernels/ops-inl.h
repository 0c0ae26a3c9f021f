// The kernels of ops.h. dispatch.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace memx::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<int32_t> kInts;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;

HWY_INLINE Floats load(const float* from) {
  return hn::LoadU(kFloats, from);
}
HWY_INLINE void store(Floats values, float* to) {
  hn::StoreU(values, kFloats, to);
}
HWY_INLINE Floats splat(float value) {
  return hn::Set(kFloats, value);
}

// Replaces each vector of `values` by `change` of it. The last one is filled up with `filler`.
template <typename Change>
HWY_INLINE void transform(std::span<float> values, float filler, Change& change) {
  size_t at = 0;
  for (; at + kLanes <= values.size(); at += kLanes) store(change(load(&values[at])), &values[at]);
  if (at == values.size()) return;
  std::array<float, kLanes> rest{};
  rest.fill(filler);
  std::copy_n(&values[at], values.size() - at, rest.data());
  store(change(load(rest.data())), rest.data());
  std::copy_n(rest.data(), values.size() - at, &values[at]);
}

inline void layer_norm(const LayerNorm& norm, View rows) {
  const Floats share = splat(1 / static_cast<float>(rows.columns));
  for (size_t index = 0; index < rows.rows; ++index) {
    float* row = rows[index];
    Floats sum = splat(0);
    for (size_t at = 0; at < rows.columns; at += kLanes) sum += load(row + at);
    sum = hn::SumOfLanes(kFloats, sum);
    Floats squares = splat(0);
    for (size_t at = 0; at < rows.columns; at += kLanes) {
      const Floats centred = hn::NegMulAdd(sum, share, load(row + at));
      store(centred, row + at);
      squares = hn::MulAdd(centred, centred, squares);
    }
    const float variance = hn::GetLane(hn::SumOfLanes(kFloats, squares) * share);
    const Floats scale = splat(1 / std::sqrt(variance + norm.epsilon));
    for (size_t at = 0; at < rows.columns; at += kLanes) {
      store(hn::MulAdd(load(row + at) * scale, load(&norm.gain[at]), load(&norm.bias[at])), row + at);
    }
  }
}

inline void add_rows(std::span<const float* const> terms, std::span<float> sum) {
  for (size_t at = 0; at < sum.size(); at += kLanes) {
    Floats total = splat(0);
    for (const float* term : terms) total += load(term + at);
    store(total, &sum[at]);
  }
}

inline void maxout(ConstView pieces, View output) {
  for (size_t row = 0; row < output.rows; ++row) {
    for (size_t at = 0; at < output.columns; at += kLanes) {
      Floats best = load(pieces[row] + at);
      for (size_t piece = output.columns; piece < pieces.columns; piece += output.columns) {
        best = hn::Max(best, load(pieces[row] + piece + at));
      }
      store(best, output[row] + at);
    }
  }
}

inline size_t argmax(std::span<const float> scores, const float* penalties) {
  Floats best = splat(-std::numeric_limits<float>::infinity());
  for (size_t at = 0; at < scores.size(); at += kLanes) {
    best = hn::Max(best, load(&scores[at]) + load(penalties + at));
  }
  best = hn::MaxOfLanes(kFloats, best);
  for (size_t at = 0; at < scores.size(); at += kLanes) {
    const intptr_t lane = hn::FindFirstTrue(kFloats, load(&scores[at]) + load(penalties + at) == best);
    if (lane >= 0) return at + lane;
  }
  return 0;
}

// erf is formula 7.1.26 of Abramowitz and Stegun, good to 1.5e-7.
struct Gelu {
  HWY_INLINE Floats operator()(Floats x) const {
    const Floats z = hn::Abs(x) * splat(0.70710678F);
    const Floats t = splat(1) / hn::MulAdd(z, splat(0.3275911F), splat(1));
    Floats series = splat(1.061405429F);
    for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F}) {
      series = hn::MulAdd(series, t, splat(term));
    }
    const Floats erf =
        hn::NegMulAdd(series * t, hn::Exp(kFloats, hn::Max(hn::Neg(z * z), splat(-40))), splat(1));
    return hn::MulAdd(hn::Abs(x), erf, x) * splat(0.5F);
  }
};

inline void gelu(std::span<float> values) {
  Gelu change;
  transform(values, 0, change);
}

struct TrackLargest {
  Floats largest;
  HWY_INLINE Floats operator()(Floats x) {
    largest = hn::Max(largest, x);
    return x;
  }
};

struct Exponentiate {
  Floats largest, scale, sum;
  HWY_INLINE Floats operator()(Floats x) {
    // The floor keeps the results clear of denormal numbers, which are slow to multiply.
    const Floats power = hn::Exp(kFloats, hn::Max((x - largest) * scale, splat(-60)));
    sum += power;
    return power;
  }
};

struct Multiply {
  Floats factor;
  HWY_INLINE Floats operator()(Floats x) const { return x * factor; }
};

inline void softmax(std::span<float> values, float scale) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  TrackLargest track{splat(kLowest)};
  transform(values, kLowest, track);
  Exponentiate exponentiate{hn::MaxOfLanes(kFloats, track.largest), splat(scale), splat(0)};
  transform(values, kLowest, exponentiate);
  Multiply normalise{splat(1) / hn::SumOfLanes(kFloats, exponentiate.sum)};
  transform(values, 0, normalise);
}

}  // namespace memx::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
