// The number formats that a matrix product can run in. dispatch.cpp includes this once for each
// instruction set.

HWY_BEFORE_NAMESPACE();
namespace memx::kernels::HWY_NAMESPACE {

// Inputs are copied into tiles, Unit[chunks][kTileRows][kChunkUnits], so that the inner loop reaches
// all its rows from one pointer.
constexpr size_t kTileRows = 12;
constexpr size_t kChunkUnits = 8;
constexpr size_t kChunkStride = kTileRows * kChunkUnits;

HWY_INLINE Ints load_units(const Unit* from) {
  return hn::LoadU(kInts, reinterpret_cast<const int32_t*>(from));
}

struct Float32 {
  using Sum = Floats;
  static constexpr size_t kUnitInputs = 1;

  // Writes a row into a tile, and returns the scale that restores it.
  static HWY_INLINE float encode(const float* row, size_t size, Unit* tile_row) {
    for (size_t at = 0; at < size; at += kChunkUnits) {
      std::memcpy(tile_row + at * kTileRows, row + at, kChunkUnits * sizeof(Unit));
    }
    return 1;
  }
  static HWY_INLINE Sum start(const PackedBlock& block, size_t lane) { return load(&block.bias[lane]); }
  static HWY_INLINE Sum add_product(Sum sum, Ints inputs, Ints weights) {
    return hn::MulAdd(hn::BitCast(kFloats, inputs), hn::BitCast(kFloats, weights), sum);
  }
  static HWY_INLINE Floats finish(Sum sum, float /*scale*/, const PackedBlock& /*block*/, size_t /*lane*/) {
    return sum;
  }
};

// Inputs are unsigned, with kZero standing for zero.
template <int kZero>
struct Quantised {
  using Sum = Ints;
  static constexpr size_t kUnitInputs = 4;

  static HWY_INLINE float encode(const float* row, size_t size, Unit* tile_row) {
    Floats largest = splat(1e-20F);
    for (size_t at = 0; at < size; at += kLanes) largest = hn::Max(largest, hn::Abs(load(row + at)));
    const float scale = hn::GetLane(hn::MaxOfLanes(kFloats, largest)) * (1.0F / (kZero - 1));
    const Floats inverse = splat(1 / scale);
    constexpr hn::Rebind<uint8_t, decltype(kInts)> kBytes;
    for (size_t chunk = 0; chunk < size / kInputMultiple; ++chunk) {
      auto* bytes = reinterpret_cast<uint8_t*>(tile_row + chunk * kChunkStride);
#pragma GCC unroll 4
      for (size_t at = 0; at < kInputMultiple; at += kLanes) {
        const Floats value =
            hn::MulAdd(load(row + chunk * kInputMultiple + at), inverse, splat(kZero + 0.5F));
        hn::StoreU(hn::DemoteTo(kBytes, hn::ConvertTo(kInts, value)), kBytes, bytes + at);
      }
    }
    return scale;
  }
  static HWY_INLINE Sum start(const PackedBlock& block, size_t lane) {
    const Ints correction = hn::LoadU(kInts, &block.correction[lane]);
    return kZero == 64 ? correction : correction + correction;
  }
  static HWY_INLINE Floats finish(Sum sum, float scale, const PackedBlock& block, size_t lane) {
    return hn::MulAdd(hn::ConvertTo(kFloats, sum) * splat(scale), load(&block.scale[lane]),
                      load(&block.bias[lane]));
  }
};

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2

// In assembly because Highway has no target for VNNI alone.
struct Vnni : Quantised<128> {
  static HWY_INLINE Sum add_product(Sum sum, Ints inputs, Ints weights) {
#if HWY_TARGET == HWY_AVX3
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(inputs.raw), "v"(weights.raw));
#else
    asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum.raw) : "x"(inputs.raw), "x"(weights.raw));
#endif
    return sum;
  }
};

// Inputs have 7 bits, because vpmaddubsw would saturate on a pair of 8-bit products.
struct PlainInt8 : Quantised<64> {
  static HWY_INLINE Sum add_product(Sum sum, Ints inputs, Ints weights) {
#if HWY_TARGET == HWY_AVX3
    sum += Ints{_mm512_madd_epi16(_mm512_maddubs_epi16(inputs.raw, weights.raw), _mm512_set1_epi16(1))};
#else
    sum += Ints{_mm256_madd_epi16(_mm256_maddubs_epi16(inputs.raw, weights.raw), _mm256_set1_epi16(1))};
#endif
    asm("" : "+v"(sum.raw));  // or GCC reorders the additions and runs out of registers
    return sum;
  }
};

#else

struct PlainInt8 : Quantised<128> {
  template <int kByte>
  static HWY_INLINE Ints byte_product(Ints inputs, Ints weights) {
    return hn::And(hn::ShiftRight<8 * kByte>(inputs), hn::Set(kInts, 0xFF)) *
           hn::ShiftRight<24>(hn::ShiftLeft<24 - 8 * kByte>(weights));
  }
  static HWY_INLINE Sum add_product(Sum sum, Ints inputs, Ints weights) {
    return sum + byte_product<0>(inputs, weights) + byte_product<1>(inputs, weights) +
           byte_product<2>(inputs, weights) + byte_product<3>(inputs, weights);
  }
};

#endif

}  // namespace memx::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
