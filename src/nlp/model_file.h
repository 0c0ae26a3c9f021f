#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A converted model: a header (magic, kind, version, size, checksum), a directory of named sections,
// and the sections, each on a cache line. Numbers are in the byte order of the machine that wrote it.
namespace memx::nlp {

struct ModelFormat {
  std::string_view kind;  // at most 15 characters
  uint32_t version = 0;
};

class ModelFileWriter {
 public:
  // `values` is any contiguous range of plain data.
  template <typename Range>
  void add(const std::string& name, const Range& values) {
    const auto bytes = std::as_bytes(std::span(values));
    sections_[name].assign(bytes.begin(), bytes.end());
  }

  // The file appears whole or not at all.
  void write(const std::filesystem::path& path, ModelFormat format) const;

 private:
  std::map<std::string, std::vector<std::byte>> sections_;
};

class ModelFile {
 public:
  // Maps the file and verifies all of it.
  ModelFile(std::filesystem::path path, ModelFormat format);

  template <typename Value = std::byte>
  std::span<const Value> array(std::string_view name) const {
    const auto bytes = section(name);
    return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
  }
  std::string_view text(std::string_view name) const;
  bool contains(std::string_view name) const { return sections_.contains(name); }

 private:
  struct Mapping {
    Mapping() = default;
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();
    std::span<std::byte> bytes;
  };

  void map();
  std::span<const std::byte> section(std::string_view name) const;
  [[noreturn]] void refuse(std::string_view reason) const;

  std::filesystem::path path_;
  Mapping mapping_;
  std::map<std::string_view, std::span<const std::byte>> sections_;
};

}  // namespace memx::nlp
