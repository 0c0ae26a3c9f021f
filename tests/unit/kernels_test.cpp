#include <catch2/catch.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include "nlp/kernels/dispatch.h"
#include "nlp/kernels/linear.h"

namespace memx::kernels {
namespace {

using Values = std::vector<float>;

Values normal_values(size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  Values values(count);
  for (float& value : values) value = normal(random);
  return values;
}

ConstView rows_of(const Values& values, size_t columns) {
  return {values.data(), values.size() / columns, columns};
}

// The root of the mean squared difference, as a share of the root mean square of `expected`.
double relative_error(const Values& found, const Values& expected) {
  REQUIRE(found.size() == expected.size());
  double error = 0;
  double size = 0;
  for (size_t i = 0; i < found.size(); ++i) {
    error += std::pow(found[i] - expected[i], 2);
    size += std::pow(expected[i], 2);
  }
  return std::sqrt(error / size);
}

double tolerance_of(Precision precision) {
  return precision == Precision::kInt8 ? 0.025 : 1e-5;
}

Values plain_linear(ConstView input, ConstView weights, const Values& bias) {
  Values output;
  for (size_t row = 0; row < input.rows; ++row) {
    for (size_t unit = 0; unit < weights.rows; ++unit) {
      output.push_back(static_cast<float>(
          std::inner_product(input[row], input[row] + input.columns, weights[unit], double{bias[unit]})));
    }
  }
  return output;
}

Values plain_norm(Values row, const LayerNorm& norm) {
  const auto size = static_cast<double>(row.size());
  const double mean = std::accumulate(row.begin(), row.end(), 0.0) / size;
  double variance = 0;
  for (const float value : row) variance += std::pow(value - mean, 2) / size;
  for (size_t i = 0; i < row.size(); ++i) {
    row[i] = static_cast<float>((row[i] - mean) / std::sqrt(variance + norm.epsilon) * norm.gain[i] +
                                norm.bias[i]);
  }
  return row;
}

// Runs `kernel` with each set that this CPU has. All must be near `expected`, and give the same bits;
// if the kernel `is_fused`, the sets with FMA are compared apart from those without.
template <typename Kernel>
void check_every_set(const Values& expected, double tolerance, bool is_fused, Kernel kernel) {
  using enum InstructionSet;
  Values first;
  for (const auto set : {kPortable, kSsse3, kAvx2, kAvxVnni, kAvx512, kAvx512Vnni}) {
    if (!cpu_supports(set)) continue;
    INFO(name_of(set));
    Values found(expected.size(), std::numeric_limits<float>::quiet_NaN());
    kernel(kernels_for(set), found);
    CHECK(relative_error(found, expected) < tolerance);
    if (first.empty() || (is_fused && set == kAvx2)) first = found;
    CHECK((found == first));
  }
}

void check_linear(const Values& input, const Values& weights, size_t inputs, Precision precision) {
  const size_t outputs = weights.size() / inputs;
  const Values bias = normal_values(outputs, 3);
  const auto packed = pack_linear(rows_of(weights, inputs), bias, precision);
  const ConstView rows = rows_of(input, inputs);
  check_every_set(
      plain_linear(rows, rows_of(weights, inputs), bias), tolerance_of(precision),
      precision == Precision::kFloat32, [&](const KernelTable& table, Values& found) {
        const auto linear = table.products(precision).linear;
        linear(Linear(packed).packed(), rows, {found.data(), rows.rows, outputs}, 0);
        Values alone(found.size());
        for (size_t row = 0; row < rows.rows; ++row) {
          linear(Linear(packed).packed(), rows.slice_rows(row, 1), {&alone[row * outputs], 1, outputs}, 0);
        }
        CHECK((alone == found));
      });
}

}  // namespace

TEST_CASE("a linear layer is right on every instruction set, and a row ignores its neighbours") {
  const auto precision = GENERATE(Precision::kInt8, Precision::kFloat32);
  const auto [rows, inputs, outputs] =
      GENERATE(table<size_t, size_t, size_t>({{1, 64, 106}, {17, 300, 96}, {113, 96, 50}, {12, 7, 1}}));
  check_linear(normal_values(rows * inputs, 1), normal_values(outputs * inputs, 2), inputs, precision);
}

TEST_CASE("the largest weights and inputs do not overflow 16 bits") {
  const float weight = GENERATE(1.0F, -1.0F);
  check_linear(Values(5 * 64, 3), Values(32 * 64, weight), 64, Precision::kInt8);
}

TEST_CASE("a row of zeros gives the bias") {
  check_linear(Values(64), normal_values(32 * 64, 1), 64, Precision::kInt8);
}

TEST_CASE("the convolution equals a maxout layer over windows of three rows") {
  constexpr size_t kWidth = kConvolutionWidth;
  constexpr uint32_t kRows = 34;
  const auto precision = GENERATE(Precision::kInt8, Precision::kFloat32);
  const bool is_extreme = GENERATE(false, true);  // every product is as large as it can be
  const Values input = is_extreme ? Values((kRows + 2) * kWidth, 1) : normal_values((kRows + 2) * kWidth, 1);
  Values weights = normal_values(9 * kWidth * kWidth, 2);
  for (size_t i = 0; is_extreme && i < weights.size(); ++i) weights[i] = weights[i - i % (3 * kWidth)];
  const Values bias = normal_values(3 * kWidth, 3);
  const Values gain = normal_values(kWidth, 4);
  const LayerNorm norm{gain, std::span(bias).first(kWidth), 1e-8F};

  Values expected;
  std::vector<uint32_t> pairs;
  for (uint32_t row = 1; row <= kRows; ++row) {
    if (row % 2 == 1) pairs.push_back(row);
    const Values pieces =
        plain_linear({&input[(row - 1) * kWidth], 1, 3 * kWidth}, rows_of(weights, 3 * kWidth), bias);
    Values best(kWidth);
    for (size_t i = 0; i < kWidth; ++i)
      best[i] = std::max({pieces[i], pieces[kWidth + i], pieces[2 * kWidth + i]});
    best = plain_norm(best, norm);
    for (size_t i = 0; i < kWidth; ++i) expected.push_back(input[row * kWidth + i] + best[i]);
  }

  const auto packed = pack_convolution(rows_of(weights, 3 * kWidth), bias, precision);
  const Convolution layer(packed, norm);
  check_every_set(expected, tolerance_of(precision), precision == Precision::kFloat32,
                  [&](const KernelTable& table, Values& found) {
                    Values output(input.size());
                    table.products(precision).convolve(layer, rows_of(input, kWidth), pairs,
                                                       {output.data(), kRows + 2, kWidth});
                    std::copy_n(&output[kWidth], found.size(), found.begin());
                  });
}

TEST_CASE("a decision scores every move and picks the best valid one") {
  constexpr size_t kMoves = 96;
  const auto precision = GENERATE(Precision::kInt8, Precision::kFloat32);
  const Values first = normal_values(2 * kDecisionWidth, 1);
  const Values second = normal_values(2 * kDecisionWidth, 2);
  const Values weights = normal_values(kMoves * kDecisionWidth, 3);
  const Values bias = normal_values(kMoves, 4);
  Values hidden(kDecisionWidth);
  for (size_t i = 0; i < kDecisionWidth; ++i) {
    hidden[i] = std::max(first[i] + second[i], first[kDecisionWidth + i] + second[kDecisionWidth + i]);
  }
  const Values scores = plain_linear(rows_of(hidden, kDecisionWidth), rows_of(weights, kDecisionWidth), bias);
  Values penalties(kMoves);
  const size_t invalid = std::ranges::max_element(scores) - scores.begin();
  penalties[invalid] = -std::numeric_limits<float>::infinity();

  const auto packed = pack_linear(rows_of(weights, kDecisionWidth), bias, precision);
  check_every_set(scores, tolerance_of(precision), precision == Precision::kFloat32,
                  [&](const KernelTable& table, Values& found) {
                    const size_t chosen = table.products(precision).decide(
                        std::array{first.data(), second.data()}, Linear(packed).packed(), penalties.data(),
                        found.data());
                    Values valid = found;
                    valid[invalid] = penalties[invalid];
                    CHECK(std::ranges::max_element(valid) == valid.begin() + chosen);
                  });
}

TEST_CASE("argmax takes the first of equal scores") {
  Values scores(48, -1);
  scores[3] = scores[21] = scores[22] = scores[37] = 2;
  Values penalties(48);
  penalties[3] = -std::numeric_limits<float>::infinity();
  check_every_set({21}, 1e-9, false, [&](const KernelTable& table, Values& found) {
    found[0] = static_cast<float>(table.argmax(scores, penalties.data()));
  });
}

TEST_CASE("the element-wise kernels take any length") {
  const size_t size = GENERATE(5, 16, 43, 96);
  const Values input = normal_values(size, 1);
  Values expected = input;

  SECTION("softmax") {
    double total = 0;
    for (float& value : expected) total += value = std::exp(value / 2);
    for (float& value : expected) value /= static_cast<float>(total);
    check_every_set(expected, 1e-5, true,
                    [&](const KernelTable& table, Values& found) { table.softmax(found = input, 0.5F); });
  }
  SECTION("gelu") {
    for (float& value : expected) value *= (1 + std::erf(value / std::sqrt(2.0F))) / 2;
    check_every_set(expected, 1e-5, true,
                    [&](const KernelTable& table, Values& found) { table.gelu(found = input); });
  }
  SECTION("add and normalise") {
    const Values other = normal_values(size, 2);
    const LayerNorm norm{input, other, 1e-5F};
    for (size_t i = 0; i < size; ++i) expected[i] += other[i];
    check_every_set(plain_norm(expected, norm), 1e-5, false, [&](const KernelTable& table, Values& found) {
      found = input;
      table.add_and_normalize({found.data(), 1, size}, rows_of(other, size), norm);
    });
  }
}

TEST_CASE("a product of two activations takes any shape") {
  constexpr size_t kDepth = 9;
  const size_t columns = GENERATE(1, 16, 123);
  const Values left = normal_values(7 * kDepth, 1);
  const Values right = normal_values(kDepth * columns, 2);
  Values transposed(right.size());
  for (size_t i = 0; i < right.size(); ++i) transposed[i % columns * kDepth + i / columns] = right[i];
  check_every_set(
      plain_linear(rows_of(left, kDepth), rows_of(transposed, kDepth), Values(columns)), 1e-5, true,
      [&](const KernelTable& table, Values& found) {
        table.multiply(rows_of(left, kDepth), rows_of(right, columns), {found.data(), 7, columns});
      });
}

}  // namespace memx::kernels
