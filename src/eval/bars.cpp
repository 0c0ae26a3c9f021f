#include "eval/bars.h"

#include <fmt/core.h>

#include <charconv>

#include "base/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace memx::eval {
namespace {

bool is_measure(std::string_view name) {
  return name == "precision" || name == "recall" || name == "f1";
}

}  // namespace

Bar::Bar(std::string_view item) {
  const size_t sign = item.find('=');
  const auto number = text::trim(item.substr(sign + 1));
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), least_);
  bool is_valid = error == std::errc() && end == number.data() + number.size() && least_ >= 0 && least_ <= 1;

  if (sign != std::string_view::npos) {
    const std::string name = text::lower(text::trim(item.substr(0, sign)));
    const size_t dot = name.rfind('.');
    if (dot != std::string::npos) {
      row_ = name.substr(0, dot);
      measure_ = name.substr(dot + 1);
    } else {
      (is_measure(name) ? measure_ : row_) = name;
    }
    is_valid &= is_measure(measure_) && !row_.empty();
  }
  if (!is_valid) {
    throw Error(fmt::format(
        "--fail-under: '{}' is not a number from 0 to 1, such as 0.8, person=0.9 or memory.recall=0.7",
        item));
  }
}

std::string Bar::shortfall(const Score& score) const {
  const Counts counts = score.total(row_);
  const auto value = measure_ == "f1"       ? counts.f1()
                     : measure_ == "recall" ? counts.recall()
                                            : counts.precision();
  if (!value) return fmt::format("{}.{} cannot be measured: there is nothing to count", row_, measure_);
  return *value < least_ ? fmt::format("{}.{} is {:.3f}, under {}", row_, measure_, *value, least_) : "";
}

}  // namespace memx::eval
