#include "base/digest.h"

#include <xxhash.h>

namespace memx {

std::string Digest::hex() const {
  std::string digits(32, '0');
  for (size_t i = 0; i < digits.size(); ++i) {
    digits[i] = "0123456789abcdef"[((i < 16 ? high : low) >> (60 - i % 16 * 4)) & 15];
  }
  return digits;
}

Digest digest_of(std::initializer_list<std::string_view> parts) {
  thread_local std::string joined;
  joined.clear();
  for (const auto part : parts) {
    joined += std::to_string(part.size());
    joined += ':';
    joined += part;
  }
  const XXH128_hash_t hash = XXH3_128bits(joined.data(), joined.size());
  return {hash.high64, hash.low64};
}

}  // namespace memx
