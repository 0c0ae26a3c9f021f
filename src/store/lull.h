#pragma once

#include <chrono>
#include <thread>

namespace memx::store {

// Tells a real pause in the input from a pipe that is empty for a moment.
class Lull {
 public:
  void interrupt() { start_ = {}; }

  // Call while the input is idle. Until the pause is long enough, it sleeps for an instant.
  bool has_lasted() {
    if (start_ == Clock::time_point()) start_ = Clock::now();
    if (Clock::now() - start_ >= std::chrono::milliseconds(250)) return true;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    return false;
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_;
};

}  // namespace memx::store
