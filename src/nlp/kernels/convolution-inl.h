// The kernel of convolution.h. dispatch.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace memx::kernels::HWY_NAMESPACE {

// Takes up to kTileRows pairs of rows through a layer. With input rows a, b, c, d, the four terms are
// the products of a-c, b+c, c-b and b-d with their matrices, and the pair is m0+m1+m2 and m1-m2-m3.
template <typename Arithmetic>
class ConvolutionTile {  // NOLINT(*-member-init): each step fills what the next one reads
 public:
  HWY_INLINE void run(const Convolution& layer, ConstView input, std::span<const uint32_t> pairs,
                      View output) {
    for (size_t pair = 0; pair < pairs.size(); ++pair) combine(input.slice_rows(pairs[pair] - 1, 4), pair);
    for (size_t term = 0; term < kTerms; ++term) {
      encode_tile<Arithmetic>({terms_[term].data(), pairs.size(), kWidth}, tiles_[term].data(),
                              scales_[term].data());
    }
    for (size_t column = 0; column < kConvolutionPieces * kWidth; column += kBlockOutputs) {
      for (size_t term = 0; term < kTerms; ++term) {
        multiply_tile<Arithmetic>(tiles_[term].data(), scales_[term].data(), kUnits,
                                  layer.terms[term]->block_of(column),
                                  {products_[term].data(), pairs.size(), kBlockOutputs});
      }
      if (column < kWidth) {
        keep_largest<true>(pairs.size(), column);
      } else {
        keep_largest<false>(pairs.size(), column % kWidth);
      }
    }
    add_normalised(layer.norm, input, pairs, output);
  }

 private:
  static constexpr size_t kWidth = kConvolutionWidth;
  static constexpr size_t kTerms = 4;
  static constexpr size_t kUnits = kWidth / Arithmetic::kUnitInputs;

  HWY_INLINE void combine(ConstView rows, size_t pair) {
#pragma GCC unroll 6
    for (size_t at = 0; at < kWidth; at += kLanes) {
      const Floats b = load(rows[1] + at);
      const Floats c = load(rows[2] + at);
      store(load(rows[0] + at) - c, &terms_[0][pair * kWidth + at]);
      store(b + c, &terms_[1][pair * kWidth + at]);
      store(c - b, &terms_[2][pair * kWidth + at]);
      store(b - load(rows[3] + at), &terms_[3][pair * kWidth + at]);
    }
  }

  template <bool kIsFirstPiece>
  HWY_INLINE void keep_largest(size_t pairs, size_t column) {
    for (size_t pair = 0; pair < pairs; ++pair) {
#pragma GCC unroll 4
      for (size_t lane = 0; lane < kBlockOutputs; lane += kLanes) {
        const size_t at = pair * kBlockOutputs + lane;
        const Floats m1 = load(&products_[1][at]);
        const Floats m2 = load(&products_[2][at]);
        const Floats first = load(&products_[0][at]) + m1 + m2;
        const Floats second = m1 - m2 - load(&products_[3][at]);
        float* best = &largest_[2 * pair * kWidth + column + lane];
        store(kIsFirstPiece ? first : hn::Max(first, load(best)), best);
        store(kIsFirstPiece ? second : hn::Max(second, load(best + kWidth)), best + kWidth);
      }
    }
  }

  // As in encode_tile, each step has its own loop.
  HWY_INLINE void add_normalised(const LayerNorm norm, ConstView input, std::span<const uint32_t> pairs,
                                 View output) {
    const ConstView rows{largest_.data(), 2 * pairs.size(), kWidth};
    std::array<float, 2 * kTileRows> means;   // NOLINT(*-member-init)
    std::array<float, 2 * kTileRows> scales;  // NOLINT(*-member-init)
    for (size_t row = 0; row < rows.rows; ++row) means[row] = mean_about<false>(0, rows[row], kWidth);
    for (size_t row = 0; row < rows.rows; ++row)
      scales[row] = mean_about<true>(means[row], rows[row], kWidth);
    for (size_t row = 0; row < rows.rows; ++row) scales[row] = 1 / std::sqrt(scales[row] + norm.epsilon);
    for (size_t row = 0; row < rows.rows; ++row) {
      const size_t to = pairs[row / 2] + row % 2;
      const float mean = means[row];
      const float scale = scales[row];
#pragma GCC unroll 6
      for (size_t at = 0; at < kWidth; at += kLanes) {
        store(load(input[to] + at) + normalised(norm, rows[row], at, mean, scale), output[to] + at);
      }
    }
  }

  alignas(kCacheLine) std::array<std::array<float, kTileRows * kWidth>, kTerms> terms_;
  std::array<std::array<Unit, kTileRows * kUnits>, kTerms> tiles_;
  std::array<std::array<float, kTileRows * kBlockOutputs>, kTerms> products_;
  std::array<float, 2 * kTileRows * kWidth> largest_;
  std::array<std::array<float, kTileRows>, kTerms> scales_;
};

template <typename Arithmetic>
void convolve(const Convolution& layer, ConstView input, std::span<const uint32_t> pairs, View output) {
  ConvolutionTile<Arithmetic> tile;
  for (size_t first = 0; first < pairs.size(); first += kTileRows) {
    tile.run(layer, input, pairs.subspan(first, std::min(kTileRows, pairs.size() - first)), output);
  }
}

}  // namespace memx::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
