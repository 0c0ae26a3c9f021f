#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

// Reading replies of any shape. Their objects have hundreds of keys, which provider/json.h refuses.
namespace memx::enrich {

using Json = nlohmann::json;

// Null unless the value is an object with this key, and so on down the path.
template <typename... Keys>
const Json& at(const Json& value, const std::string& key, const Keys&... rest) {
  static const Json kNull;
  const auto found = value.find(key);
  if (found == value.end()) return kNull;
  if constexpr (sizeof...(rest) == 0) {
    return *found;
  } else {
    return at(*found, rest...);
  }
}

// Empty for any other type.
inline std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

inline std::span<const Json> list_of(const Json& value) {
  return value.is_array() ? value.get_ref<const Json::array_t&>() : std::span<const Json>();
}

}  // namespace memx::enrich
