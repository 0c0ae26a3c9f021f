#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/input.h"

namespace memx {

// The time with a date such as 01/02/2025 written year first. Any other time is left as it is.
std::string apply_date_order(const std::string& time, DateOrder order);

// Says that a time could not be read, and how to write it.
void report_unread_time(const std::string& file, uint64_t line, std::string time);

// A file's only date, in a spelling that can be read. Empty, after a message, if it cannot be.
std::string settle_lone_date(const Input& input, const std::string& time, uint64_t line);

// Settles once for a file whether 01/02/2025 has the day or the month first. Turns pass straight through
// until such a date comes, and from there wait for a date that can be read one way only.
class DateOrderFinder {
 public:
  static constexpr size_t kMaxHeldBytes = size_t{32} << 20;

  // In a chronological file, an order that alone keeps the dates rising is the right one.
  DateOrderFinder(Input& input, bool chronological)
      : input_(input), chronological_(chronological), order_(input.settings.date_order) {}

  // Learns from a time, even one whose line is no turn.
  void observe(const std::string& time);
  void add(RawTurn&& turn);
  void finish();

 private:
  bool rises(DateOrder order) const;

  Input& input_;
  bool chronological_;
  DateOrder order_;
  std::vector<RawTurn> held_;
  size_t held_bytes_ = 0;
};

}  // namespace memx
