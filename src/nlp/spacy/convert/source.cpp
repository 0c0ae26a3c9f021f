#include "nlp/spacy/convert/source.h"

#define MSGPACK_NO_BOOST
#include <msgpack/object.hpp>
#include <msgpack/unpack.hpp>

#include <cerrno>
#include <fstream>
#include <sstream>

namespace memx::spacy::convert {
namespace {

using msgpack::type::object_type;

const msgpack::object& object_in(const std::shared_ptr<const void>& pointer) {
  return *static_cast<const msgpack::object*>(pointer.get());
}

const auto& content_of(const std::shared_ptr<const void>& pointer, object_type type) {
  expect(object_in(pointer).type == type, "a value has the wrong type");
  return object_in(pointer).via;
}

}  // namespace

void expect(bool condition, std::string_view problem) {
  if (!condition) throw Error(std::string(problem));
}

uint8_t index_in(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  expect(found != names.end(), "unknown label '" + std::string(name) + "'");
  return static_cast<uint8_t>(found - names.begin());
}

Value Value::parse(std::string_view bytes) {
  // With these limits, a damaged length cannot ask for more memory than the file could fill.
  const size_t size = bytes.size();
  const msgpack::unpack_limit limit(size, size, size, size, size, 32);
  try {
    const auto handle = std::make_shared<msgpack::object_handle>(
        msgpack::unpack(bytes.data(), size, nullptr, nullptr, limit));
    return {{handle, &handle->get()}};
  } catch (const msgpack::unpack_error& error) {
    throw Error(std::string("it is cut short or damaged (") + error.what() + ")");
  }
}

bool Value::is_nil() const {
  return object_in(object_).type == object_type::NIL;
}

bool Value::is_map() const {
  return object_in(object_).type == object_type::MAP;
}

bool Value::boolean() const {
  return content_of(object_, object_type::BOOLEAN).boolean;
}

uint64_t Value::number() const {
  return content_of(object_, object_type::POSITIVE_INTEGER).u64;
}

std::string_view Value::text() const {
  const auto& object = object_in(object_);
  if (object.type == object_type::BIN) return {object.via.bin.ptr, object.via.bin.size};
  const auto& string = content_of(object_, object_type::STR).str;
  return {string.ptr, string.size};
}

std::vector<Value> Value::items() const {
  const auto& array = content_of(object_, object_type::ARRAY).array;
  std::vector<Value> all;
  for (const auto& item : std::span(array.ptr, array.size)) all.push_back({{object_, &item}});
  return all;
}

std::vector<std::pair<Value, Value>> Value::entries() const {
  const auto& map = content_of(object_, object_type::MAP).map;
  std::vector<std::pair<Value, Value>> all;
  for (const auto& entry : std::span(map.ptr, map.size)) {
    all.emplace_back(Value({object_, &entry.key}), Value({object_, &entry.val}));
  }
  return all;
}

std::optional<Value> Value::find(std::string_view key) const {
  for (const auto& [name, value] : entries()) {
    if (name.text() == key) return value;
  }
  return std::nullopt;
}

Value Value::operator[](std::string_view key) const {
  auto value = find(key);
  if (!value) throw Error("it lacks '" + std::string(key) + "'");
  return *value;
}

std::string Folder::read(const std::string& name) const {
  last_read_ = name;
  const std::ifstream file(path_ / name, std::ios::binary);
  if (!file) throw Error(std::generic_category().message(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace memx::spacy::convert
