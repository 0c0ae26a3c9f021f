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
HWY_INLINE Ints splat_unit(const Unit* from) {
  return hn::Set(kInts, static_cast<int32_t>(*from));
}

struct Float32 {
  using Sum = Floats;
  static constexpr size_t kUnitInputs = 1;
  static constexpr size_t kSummedUnits = 1;  // how many units add_product takes

  static HWY_INLINE float largest_magnitude(const float* /*row*/, size_t /*size*/) { return 1; }
  // Writes a row into a tile, and returns the scale that restores it.
  static HWY_INLINE float encode(const float* row, size_t size, float /*largest*/, Unit* tile_row) {
    for (size_t at = 0; at < size; at += kChunkUnits) {
      std::memcpy(tile_row + at * kTileRows, row + at, kChunkUnits * sizeof(Unit));
    }
    return 1;
  }
  static HWY_INLINE Sum start(const PackedBlock& block, size_t lane) { return load(&block.bias[lane]); }
  static HWY_INLINE Sum add_product(Sum sum, const Unit* inputs, const Unit* weights) {
    return hn::MulAdd(hn::BitCast(kFloats, splat_unit(inputs)), hn::BitCast(kFloats, load_units(weights)),
                      sum);
  }
  static HWY_INLINE Floats finish(Sum sum, float /*scale*/, const PackedBlock& /*block*/, size_t /*lane*/) {
    return sum;
  }
};

// Stores kInputMultiple values as bytes: each times `factor`, plus kInputZero, rounded. Highway's own
// conversions guard against overflow, which cannot happen here and triples the work.
HWY_INLINE void store_bytes(const float* values, float factor, Unit* bytes) {
  const auto shifted = [&](size_t at)
                           HWY_ATTR { return load(values + at) * splat(factor) + splat(kInputZero + 0.5F); };
#if HWY_TARGET == HWY_AVX3
  const __m512i halves =
      _mm512_packs_epi32(_mm512_cvttps_epi32(shifted(0).raw), _mm512_cvttps_epi32(shifted(16).raw));
  const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 0, 0, 0, 0, 0, 0, 0, 0);
  const Ints units{_mm512_permutexvar_epi32(order, _mm512_packus_epi16(halves, halves))};
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes), hn::LowerHalf(units).raw);
#elif HWY_TARGET == HWY_AVX2
  const __m256i first =
      _mm256_packs_epi32(_mm256_cvttps_epi32(shifted(0).raw), _mm256_cvttps_epi32(shifted(8).raw));
  const __m256i second =
      _mm256_packs_epi32(_mm256_cvttps_epi32(shifted(16).raw), _mm256_cvttps_epi32(shifted(24).raw));
  const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes),
                      _mm256_permutevar8x32_epi32(_mm256_packus_epi16(first, second), order));
#else
  constexpr hn::Rebind<uint8_t, decltype(kInts)> kBytes;
  for (size_t at = 0; at < kInputMultiple; at += kLanes) {
    hn::StoreU(hn::DemoteTo(kBytes, hn::ConvertTo(kInts, shifted(at))), kBytes,
               reinterpret_cast<uint8_t*>(bytes) + at);
  }
#endif
}

// The sums are exact, so every way of computing them gives the same result.
struct Quantised {
  using Sum = Ints;
  static constexpr size_t kUnitInputs = 4;
  static constexpr size_t kSummedUnits = 1;

  static HWY_INLINE float largest_magnitude(const float* row, size_t size) {
    Floats even = splat(1e-20F);
    Floats odd = even;
#pragma GCC unroll 6
    for (size_t at = 0; at < size; at += 2 * kLanes) {
      even = hn::Max(even, hn::Abs(load(row + at)));
      odd = hn::Max(odd, hn::Abs(load(row + at + kLanes)));
    }
    return hn::GetLane(hn::MaxOfLanes(kFloats, hn::Max(even, odd)));
  }
  static HWY_INLINE float encode(const float* row, size_t size, float largest, Unit* tile_row) {
    const float factor = 127 / largest;
#pragma GCC unroll 3
    for (size_t chunk = 0; chunk < size / kInputMultiple; ++chunk) {
      store_bytes(row + chunk * kInputMultiple, factor, tile_row + chunk * kChunkStride);
    }
    return largest * (1.0F / 127);
  }
  static HWY_INLINE Sum start(const PackedBlock& block, size_t lane) {
    return hn::LoadU(kInts, &block.correction[lane]);
  }
  static HWY_INLINE Floats finish(Sum sum, float scale, const PackedBlock& block, size_t lane) {
    return hn::ConvertTo(kFloats, sum) * splat(scale) * load(&block.scale[lane]) + load(&block.bias[lane]);
  }
};

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2

// In assembly because Highway has no target for VNNI alone.
struct Vnni : Quantised {
  static HWY_INLINE Sum add_product(Sum sum, const Unit* inputs, const Unit* weights) {
#if HWY_TARGET == HWY_AVX3
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(splat_unit(inputs).raw), "v"(load_units(weights).raw));
#else
    asm("%{vex%} vpdpbusd %2, %1, %0"
        : "+x"(sum.raw)
        : "x"(splat_unit(inputs).raw), "x"(load_units(weights).raw));
#endif
    return sum;
  }
};

#endif

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSSE3

// pmaddubsw adds each pair of products in 16 bits. pack_units sees to it that they fit.
template <size_t kUnits>
struct PlainInt8 : Quantised {
  static constexpr size_t kSummedUnits = kUnits;
  using Shorts = hn::Vec<hn::ScalableTag<int16_t>>;

#if HWY_TARGET == HWY_AVX3
  static HWY_INLINE Shorts pairs(Ints inputs, Ints weights) {
    return {_mm512_maddubs_epi16(inputs.raw, weights.raw)};
  }
  static HWY_INLINE Ints widen(Shorts sums) {
    return {_mm512_madd_epi16(sums.raw, _mm512_set1_epi16(1))};
  }
#elif HWY_TARGET == HWY_AVX2
  static HWY_INLINE Shorts pairs(Ints inputs, Ints weights) {
    return {_mm256_maddubs_epi16(inputs.raw, weights.raw)};
  }
  static HWY_INLINE Ints widen(Shorts sums) {
    return {_mm256_madd_epi16(sums.raw, _mm256_set1_epi16(1))};
  }
#else
  static HWY_INLINE Shorts pairs(Ints inputs, Ints weights) {
    return {_mm_maddubs_epi16(inputs.raw, weights.raw)};
  }
  static HWY_INLINE Ints widen(Shorts sums) {
    return {_mm_madd_epi16(sums.raw, _mm_set1_epi16(1))};
  }
#endif

  static HWY_INLINE Sum add_product(Sum sum, const Unit* inputs, const Unit* weights) {
    Shorts partial = pairs(splat_unit(inputs), load_units(weights));
    if (kUnits == 2) partial += pairs(splat_unit(inputs + 1), load_units(weights + kBlockOutputs));
    sum += widen(partial);
    asm("" : "+v"(sum.raw));  // or GCC reorders the additions and runs out of registers
    return sum;
  }
};

#endif

#if HWY_TARGET == HWY_STATIC_TARGET

struct PortableInt8 : Quantised {
  template <int kByte>
  static HWY_INLINE Ints byte_product(const Unit* inputs, const Unit* weights) {
    return hn::And(hn::ShiftRight<8 * kByte>(splat_unit(inputs)), hn::Set(kInts, 0xFF)) *
           hn::ShiftRight<24>(hn::ShiftLeft<24 - 8 * kByte>(load_units(weights)));
  }
  static HWY_INLINE Sum add_product(Sum sum, const Unit* inputs, const Unit* weights) {
    return sum + byte_product<0>(inputs, weights) + byte_product<1>(inputs, weights) +
           byte_product<2>(inputs, weights) + byte_product<3>(inputs, weights);
  }
};

#endif

}  // namespace memx::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
