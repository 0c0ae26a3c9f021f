#pragma once

#include <simdjson.h>

#include <optional>
#include <string>

#include "base/byte_stream.h"

namespace memx {

// Why a text is not JSON, for the user.
std::string describe_json_error(simdjson::error_code error);

// The objects of a JSONL stream. Blank lines are passed over, and any other line is reported.
class JsonLines {
 public:
  static constexpr size_t kMaxDepth = 256;

  explicit JsonLines(ByteStream& stream);

  // The object lasts until the next call.
  std::optional<simdjson::dom::object> next();

 private:
  ByteStream& stream_;
  simdjson::dom::parser parser_;
};

}  // namespace memx
