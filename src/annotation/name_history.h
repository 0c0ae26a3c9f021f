#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace memx {

// The names that a conversation has had so far. They are kept as hashes, and both lists are bounded.
struct NameHistory {
  struct Reading {
    uint32_t name = 0;
    uint8_t type = 0;  // an index into kNameTypes
    float confidence = 0;
  };

  std::vector<Reading> readings;   // the latest last
  std::vector<uint32_t> speakers;  // sorted
};

// Ignores ASCII letter case.
constexpr uint32_t name_hash(std::string_view name) {
  uint32_t hash = 2166136261U;
  for (const char c : name)
    hash = (hash ^ static_cast<uint8_t>(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c)) * 16777619U;
  return hash;
}

}  // namespace memx
