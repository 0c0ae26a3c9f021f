#include "base/byte_stream.h"

#include <cstring>
#include <utility>

#include "base/diagnostics.h"

namespace memx {
namespace {

constexpr size_t kReadBytes = size_t{64} << 10;

}  // namespace

ByteStream::ByteStream(std::string name, Source source)
    : name_(std::move(name)), source_(std::move(source)), buffer_(kPadding) {}

bool ByteStream::fill() {
  if (ended_) return false;
  if (begin_ > 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  if (buffer_.size() < end_ + kReadBytes + kPadding) buffer_.resize(end_ + kReadBytes + kPadding);
  const size_t size = source_(buffer_.data() + end_, kReadBytes);
  end_ += size;
  ended_ = size == 0;
  return !ended_;
}

std::string_view ByteStream::peek(size_t size) {
  while (unread().size() < size && fill()) {
  }
  return unread();
}

std::optional<std::string_view> ByteStream::read_line(char end) {
  while (!peek().empty()) {
    bool too_long = false;
    size_t length = unread().find(end);
    while (length == std::string_view::npos) {
      if (unread().size() > kMaxLineBytes) {
        too_long = true;
        begin_ = end_;
      }
      const size_t searched = unread().size();
      length = fill() ? unread().find(end, searched) : searched;
    }
    std::string_view line = unread().substr(0, length);
    skip(length < unread().size() ? length + 1 : length);
    ++line_number_;
    if (too_long || line.size() > kMaxLineBytes) {
      report(name_, line_number_,
             "the line is longer than the limit of " + std::to_string(kMaxLineBytes >> 20) + " MiB");
      continue;
    }
    if (end == '\n' && line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }
  return std::nullopt;
}

}  // namespace memx
