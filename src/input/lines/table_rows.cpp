#include "input/lines/table_rows.h"

#include <algorithm>

#include "base/diagnostics.h"
#include "text/strings.h"

namespace memx {
namespace {

constexpr int kEndOfRows = -1;

}  // namespace

int TableRows::byte_at(size_t offset) {
  if (offset >= ByteStream::kMaxLineBytes) return kEndOfRows;
  if (offset >= bytes_.size()) bytes_ = stream_.peek(offset + 1);
  return offset < bytes_.size() ? static_cast<unsigned char>(bytes_[offset]) : kEndOfRows;
}

bool TableRows::read_quoted(size_t& offset, std::string& cell) {
  size_t at = offset;
  while (byte_at(at) == ' ') ++at;
  if (byte_at(at) != '"') return false;
  std::string quoted;
  int c = 0;
  while ((c = byte_at(++at)) != kEndOfRows && (c != '"' || byte_at(++at) == '"'))
    quoted += static_cast<char>(c);
  if (at >= ByteStream::kMaxLineBytes && bytes_.find('\n', offset) < at) {
    // Only the rest of the file could tell a stray quote from so long a cell.
    report(stream_.name(), line_,
           "a quote does not close within the limit of " + std::to_string(ByteStream::kMaxLineBytes >> 20) +
               " MiB, so the lines after it are read as rows");
  }
  while (byte_at(at) == ' ') ++at;
  const int after = byte_at(at);
  if (c == kEndOfRows || (after != delimiter_ && after != '\n' && after != kEndOfRows)) return false;
  cell = std::move(quoted);
  offset = at;
  return true;
}

size_t TableRows::read_row(std::vector<std::string>& cells) {
  size_t at = 0;
  do {
    std::string cell;
    if (!read_quoted(at, cell)) {
      const size_t start = at;
      for (int c = byte_at(at); c != delimiter_ && c != '\n' && c != kEndOfRows;) c = byte_at(++at);
      cell = text::trim(bytes_.substr(start, at - start));
    }
    if (cells.size() <= kMaxColumns) cells.push_back(std::move(cell));
  } while (byte_at(at++) == delimiter_);
  return std::min(at, bytes_.size());
}

bool TableRows::next(std::vector<std::string>& cells) {
  while (!(bytes_ = stream_.peek()).empty()) {
    cells.clear();
    line_ = next_line_;
    const size_t size = read_row(cells);
    next_line_ += static_cast<uint64_t>(std::ranges::count(bytes_.substr(0, size), '\n'));
    bool ended = bytes_[size - 1] == '\n';
    stream_.skip(size);
    if (size < ByteStream::kMaxLineBytes && cells.size() <= kMaxColumns) return true;
    report(stream_.name(), line_,
           "the row is past the limit of " + std::to_string(ByteStream::kMaxLineBytes >> 20) + " MiB or " +
               std::to_string(kMaxColumns) + " columns");
    while (!ended && !(bytes_ = stream_.peek()).empty()) {
      const size_t end = bytes_.find('\n');
      ended = end != std::string_view::npos;
      stream_.skip(ended ? end + 1 : bytes_.size());
      next_line_ += ended ? 1 : 0;
    }
  }
  return false;
}

}  // namespace memx
