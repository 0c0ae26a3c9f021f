#pragma once

#include <string>
#include <string_view>

#include "eval/score.h"

namespace memx::eval {

// One item of --fail-under: "0.8", "person=0.9", "recall=0.7" or "memory.recall=0.7".
class Bar {
 public:
  explicit Bar(std::string_view item);  // throws Error

  // Why the score is under the bar, or nothing. A figure that could not be measured is under it.
  std::string shortfall(const Score& score) const;

 private:
  std::string row_ = "all";
  std::string measure_ = "f1";
  double least_ = 0;
};

}  // namespace memx::eval
