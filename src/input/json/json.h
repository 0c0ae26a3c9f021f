#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace memx {

// A parsed JSON value that forgives, since exports drift: what is missing, null or of another type reads as
// empty, and letter case does not count. It lasts until its parser is used again.
class JsonView {
 public:
  JsonView() = default;

  // False if it is missing or null.
  explicit operator bool() const;
  bool is_object() const;
  bool is_array() const;
  bool is_string() const;
  bool is_number() const;
  bool is_true() const;

  // Whether it is one of the strings in a list such as "user assistant".
  bool is(std::string_view words) const;

  // Even with the value null.
  bool has(std::string_view key) const { return (*this)[key].present_; }
  JsonView operator[](std::string_view key) const;
  JsonView first() const;
  std::vector<JsonView> items() const;
  std::vector<std::pair<std::string_view, JsonView>> members() const;

  std::string_view string() const;
  double number() const;
  std::string text() const;  // of a string or a number, as ids and times are either
  std::string minified() const;

  // This, unless it is missing, null or "".
  JsonView otherwise(JsonView other) const;

 private:
  friend class JsonParser;
  friend struct JsonViewAccess;

  std::array<uintptr_t, 2> element_{};  // simdjson's, kept opaque because its header is slow to compile
  bool present_ = false;
};

class JsonParser {
 public:
  static constexpr size_t kMaxDepth = 256;

  JsonParser();
  ~JsonParser();

  // A missing value, and an error(), if the text is not JSON.
  JsonView parse(std::string_view text);
  const std::string& error() const { return error_; }

 private:
  struct State;

  std::unique_ptr<State> state_;
  std::string error_;
};

std::string json_string_of(std::string_view text);

}  // namespace memx
