#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_stream.h"

namespace memx {

// The rows of CSV as RFC 4180 has it, with one allowance that CSV libraries lack: a cell is quoted only if
// its closing quote ends it. So `"Hi," she said` in a file that never quotes does not swallow the next rows.
class TableRows {
 public:
  static constexpr size_t kMaxColumns = 16'384;

  TableRows(ByteStream& stream, char delimiter) : stream_(stream), delimiter_(delimiter) {}

  // False at the end. A row past the limits is reported and passed over.
  bool next(std::vector<std::string>& cells);

  // Where the last row began.
  uint64_t line() const { return line_; }

 private:
  int byte_at(size_t offset);
  bool read_quoted(size_t& offset, std::string& cell);
  size_t read_row(std::vector<std::string>& cells);

  ByteStream& stream_;
  char delimiter_;
  std::string_view bytes_;
  uint64_t line_ = 0;
  uint64_t next_line_ = 1;
};

}  // namespace memx
