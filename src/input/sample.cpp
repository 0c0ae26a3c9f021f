#include "input/sample.h"

#include <algorithm>

#include "text/strings.h"

namespace memx {

size_t peek_line_end(ByteStream& stream, size_t offset, size_t limit) {
  while (offset < limit) {
    const auto bytes = stream.peek(offset + 1);
    if (bytes.size() <= offset) return bytes.size();
    if (const size_t end = bytes.find('\n', offset); end != std::string_view::npos)
      return std::min(end, limit);
    offset = bytes.size();
  }
  return limit;
}

std::optional<std::string_view> Sample::line(size_t index) {
  if (index >= kLines) return std::nullopt;
  while (lines_.size() <= index) {
    if (offset_ >= kBytes || stream_.peek(offset_ + 1).size() <= offset_) return std::nullopt;
    const size_t end = peek_line_end(stream_, offset_, kBytes);
    const auto line = text::trim(stream_.peek().substr(offset_, end - offset_));
    if (!line.empty()) lines_.emplace_back(line);
    offset_ = end + 1;
  }
  return lines_[index];
}

}  // namespace memx
