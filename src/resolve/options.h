#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/string_map.h"

namespace memx::resolve {

// How far apart two mentions may lie and still be joined. Tenants and owners never mix.
enum class Scope : uint8_t { kOwner, kConversation };

// The vector of a word in exactly this letter case; empty if it has none.
using WordVectors = std::function<std::span<const float>(std::string_view word)>;

// The user's own word on which names are one thing: names with one identity merge, others stay apart.
class Identities {
 public:
  // `identity` becomes the merged record's name, and is itself a name of the thing.
  void add(std::string_view type, std::string_view name, std::string_view identity);

  // Empty if the name is not listed.
  std::string_view of(std::string_view type, std::string_view name) const;

 private:
  StringMap<std::string> identities_;
};

struct Options {
  Scope scope = Scope::kOwner;
  uint64_t max_evidence = 0;  // 0 keeps all
  Identities identities;
  WordVectors word_vectors;  // may be empty
};

}  // namespace memx::resolve
