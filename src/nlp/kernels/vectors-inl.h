// What the kernels share. dispatch.cpp includes this once for each instruction set.
//
// Every set must round alike. So sums go through Total, and nothing on the int8 path of the spaCy model
// uses MulAdd, which is one rounding with FMA and two without.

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

// Adds the upper half of the lanes to the lower until one is left.
template <typename Tag>
HWY_INLINE float fold(Tag /*tag*/, hn::Vec<Tag> values) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(Tag()) > 1) {
    const hn::Half<Tag> half;
    return fold(half, hn::LowerHalf(half, values) + hn::UpperHalf(half, values));
  }
#endif
  return hn::GetLane(values);
}

// A sum of floats, taken in the same order whatever the width of a vector.
class Total {
 public:
  HWY_INLINE Total() {  // NOLINT(*-member-init)
#pragma GCC unroll 16
    for (Floats& part : parts_) part = splat(0);
  }

  // `values` are from position `at` of the row that is summed.
  HWY_INLINE void add(size_t at, Floats values) {
    parts_[at % kVectorFloats / kLanes] += values;
  }

  HWY_INLINE float result() {
#pragma GCC unroll 4
    for (size_t half = std::size(parts_) / 2; half > 0; half /= 2) {
#pragma GCC unroll 8
      for (size_t part = 0; part < half; ++part) parts_[part] += parts_[half + part];
    }
    return fold(kFloats, parts_[0]);
  }

 private:
  Floats parts_[kVectorFloats / kLanes];  // NOLINT(*-avoid-c-arrays): kept in registers
};

}  // namespace memx::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
