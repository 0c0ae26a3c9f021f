#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace memx {

// A bar on standard error, drawn only on a terminal and only once the job has lasted a moment.
class Progress {
 public:
  // With a total of 0 the size is unknown, and there is a count of bytes but no bar.
  Progress(std::string label, uint64_t total_bytes);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(uint64_t done_bytes);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  uint64_t total_;
  bool enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_;
};

}  // namespace memx
