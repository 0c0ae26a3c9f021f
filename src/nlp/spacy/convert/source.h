#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

// Reads the files of spaCy's model folder. Whatever is not as expected throws an Error.
namespace memx::spacy::convert {

void expect(bool condition, std::string_view problem);

// The index of `name` among the labels that memx knows.
uint8_t index_in(std::span<const std::string_view> names, std::string_view name);

// A MessagePack value. Binary data reads as text, as keys too.
class Value {
 public:
  static Value parse(std::string_view bytes);

  bool is_nil() const;
  bool is_map() const;
  bool boolean() const;
  uint64_t number() const;
  std::string_view text() const;
  std::vector<Value> items() const;
  std::vector<std::pair<Value, Value>> entries() const;
  std::optional<Value> find(std::string_view key) const;
  Value operator[](std::string_view key) const;

 private:
  Value(std::shared_ptr<const void> object)
      : object_(std::move(object)) {}  // NOLINT(google-explicit-constructor)

  std::shared_ptr<const void> object_;  // a msgpack::object, which keeps its whole document alive
};

class Folder {
 public:
  explicit Folder(std::filesystem::path path) : path_(std::move(path)) {}

  std::string read(const std::string& name) const;
  Value unpack(const std::string& name) const { return Value::parse(read(name)); }

  // The file that a problem is most likely in.
  const std::string& last_read() const { return last_read_; }

 private:
  std::filesystem::path path_;
  mutable std::string last_read_;
};

}  // namespace memx::spacy::convert
