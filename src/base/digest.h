#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace memx {

// A 128-bit hash that is the same on every machine and in every release.
struct Digest {
  uint64_t high = 0;
  uint64_t low = 0;

  std::string hex() const;
  auto operator<=>(const Digest&) const = default;
};

struct DigestHash {
  size_t operator()(const Digest& digest) const { return digest.low; }
};

// Each part's length counts, so neighbours cannot run together.
Digest digest_of(std::initializer_list<std::string_view> parts);

}  // namespace memx
