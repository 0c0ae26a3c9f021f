#include "base/progress.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "base/diagnostics.h"
#include "base/terminal.h"

namespace memx {
namespace {

constexpr std::chrono::milliseconds kFirstDrawDelay{300};
constexpr std::chrono::milliseconds kDrawInterval{100};
constexpr size_t kBarWidth = 24;

size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::string label, uint64_t total_bytes)
    : label_(std::move(label)),
      total_(total_bytes),
      enabled_(!is_quiet() && is_capable_terminal(STDERR_FILENO)),
      next_draw_(start_ + kFirstDrawDelay) {}

Progress::~Progress() {
  if (enabled_) show_status("");
}

void Progress::update(uint64_t done_bytes) {
  if (!enabled_) return;
  const auto now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kDrawInterval;

  const double seconds = std::chrono::duration<double>(now - start_).count();
  const double megabytes = static_cast<double>(done_bytes) / 1e6;
  std::string line = fmt::format("{} {:.1f} MB, {:.1f} MB/s", label_, megabytes, megabytes / seconds);
  if (total_ > 0 && done_bytes > 0) {
    const double share = std::min(1.0, static_cast<double>(done_bytes) / static_cast<double>(total_));
    const auto left = static_cast<int64_t>(seconds / share - seconds);
    line = fmt::format("[{:<{}}] {:3.0f}% {}, {}:{:02} left",
                       std::string(static_cast<size_t>(share * kBarWidth), '='), kBarWidth, share * 100, line,
                       left / 60, left % 60);
  }
  show_status(line.substr(0, terminal_width() - 1));
}

}  // namespace memx
