#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace memx::spacy {

// A hash table from bytes to bytes, read in place from the model file.
class StringTable {
 public:
  using Entries = std::map<std::string, std::string>;
  static std::string build(const Entries& entries);

  explicit StringTable(std::string_view built) : bytes_(built) {}

  std::optional<std::string_view> find(std::string_view key) const;

 private:
  std::string_view bytes_;
};

// A value that is a list ends each of its fields with a NUL.
inline void append_field(std::string& fields, std::string_view field) {
  fields.append(field).push_back('\0');
}

inline std::string_view take_field(std::string_view& fields) {
  const auto field = fields.substr(0, fields.find('\0'));
  fields.remove_prefix(field.size() + 1);
  return field;
}

template <typename Value>
std::string_view bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

template <typename Value>
Value value_of(std::string_view bytes) {
  Value value;
  std::memcpy(&value, bytes.data(), sizeof(value));
  return value;
}

}  // namespace memx::spacy
