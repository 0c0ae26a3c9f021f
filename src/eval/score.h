#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "eval/labels.h"
#include "record/record.h"

namespace memx::eval {

struct Counts {
  uint64_t right = 0;
  uint64_t missed = 0;
  uint64_t extra = 0;

  // Nothing where the divisor is 0. They have three decimals, so a bar is compared with what is shown.
  std::optional<double> precision() const;
  std::optional<double> recall() const;
  std::optional<double> f1() const;
};

// A label that no record matched, or a record that no label did.
struct Mistake {
  bool is_extra = false;
  Kind kind = Kind::kEntity;
  std::string type;
  std::string text;
  std::optional<Place> place;
  std::string file;
  uint64_t line = 0;
  std::string conversation;
  std::string turn;
};

struct Score {
  uint64_t turns = 0;
  uint64_t labelled_turns = 0;
  std::map<std::pair<Kind, std::string>, Counts> by_type;
  std::vector<Mistake> mistakes;

  // Of the types whose name or kind is `row`; of every type if it is "all".
  Counts total(std::string_view row) const;
};

}  // namespace memx::eval
