#include "eval/score.h"

#include <cmath>

#include "record/fields.h"

namespace memx::eval {
namespace {

std::optional<double> share_of(uint64_t part, uint64_t whole) {
  if (whole == 0) return std::nullopt;
  return std::round(1000 * static_cast<double>(part) / static_cast<double>(whole)) / 1000;
}

}  // namespace

std::optional<double> Counts::precision() const {
  return share_of(right, right + extra);
}

std::optional<double> Counts::recall() const {
  return share_of(right, right + missed);
}

std::optional<double> Counts::f1() const {
  return share_of(2 * right, 2 * right + missed + extra);
}

Counts Score::total(std::string_view row) const {
  Counts sum;
  for (const auto& [key, counts] : by_type) {
    if (row != "all" && row != kKindNames.at(static_cast<size_t>(key.first)) && row != key.second) continue;
    sum.right += counts.right;
    sum.missed += counts.missed;
    sum.extra += counts.extra;
  }
  return sum;
}

}  // namespace memx::eval
