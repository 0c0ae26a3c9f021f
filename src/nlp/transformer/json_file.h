#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/error.h"

// For the few files that read a model's JSON; no other header includes this one.
namespace memx::transformer {

using Json = nlohmann::json;

Json parse_json_file(const std::filesystem::path& file);
[[noreturn]] void throw_bad_json(const std::filesystem::path& file, const Json::exception& cause);
[[noreturn]] void throw_not_integer(const Json& value);

// Calls `read` on the parsed file, and names the file if a key is missing or of the wrong type.
template <typename Read>
auto read_json_file(const std::filesystem::path& file, Read read) {
  try {
    return read(parse_json_file(file));
  } catch (const Json::exception& cause) {
    throw_bad_json(file, cause);
  }
}

// The library's own conversion casts any number, which is undefined for one such as 1e45.
template <typename Integer>
Integer integer_in(const Json& value) {
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<Integer>(value.get<uint64_t>())
                        : value.is_number_integer() && std::in_range<Integer>(value.get<int64_t>());
  if (!fits) throw_not_integer(value);
  return value.get<Integer>();
}

// Python writes an unset option as null.
template <typename Value>
Value value_or(const Json& object, const char* key, Value otherwise) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? otherwise : found->template get<Value>();
}

}  // namespace memx::transformer
