#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// The two hashes that the models were trained with.
namespace memx::spacy {

// MurmurHash64A with seed 1.
inline uint64_t hash_string(std::string_view text) {
  constexpr uint64_t kMultiplier = 0xc6a4a7935bd1e995;
  uint64_t hash = 1 ^ (text.size() * kMultiplier);
  for (; text.size() >= 8; text.remove_prefix(8)) {
    uint64_t block = 0;
    std::memcpy(&block, text.data(), 8);
    block *= kMultiplier;
    hash = (hash ^ ((block ^ (block >> 47)) * kMultiplier)) * kMultiplier;
  }
  if (!text.empty()) {
    for (size_t at = 0; at < text.size(); ++at) hash ^= uint64_t{static_cast<uint8_t>(text[at])} << (8 * at);
    hash *= kMultiplier;
  }
  hash = (hash ^ (hash >> 47)) * kMultiplier;
  return hash ^ (hash >> 47);
}

// MurmurHash3 x64_128 of the id's eight bytes.
inline std::array<uint32_t, 4> hash_id(uint64_t id, uint32_t seed) {
  const auto mix = [](uint64_t value) {
    value = (value ^ (value >> 33)) * 0xff51afd7ed558ccd;
    value = (value ^ (value >> 33)) * 0xc4ceb9fe1a85ec53;
    return value ^ (value >> 33);
  };
  const uint64_t start = seed ^ sizeof(id);
  const uint64_t state = (start ^ (std::rotl(id * 0x87c37b91114253d5, 31) * 0x4cf5ad432745937f)) + start;
  const uint64_t second = mix(start + state);
  const uint64_t first = mix(state) + second;
  return std::bit_cast<std::array<uint32_t, 4>>(std::array{first, first + second});
}

}  // namespace memx::spacy
