#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace memx::transformer {

// A rewritten text that remembers, for each of its bytes, the bytes of the original that it stands for.
struct AlignedText {
  std::string text;
  std::vector<Span> origins;

  static AlignedText of(std::string_view original);

  void append(std::string_view bytes, Span origin);
  void append(char32_t code_point, Span origin);
  void append(const AlignedText& other, size_t begin, size_t end);

  // Where the bytes from `begin` to `end`, at least one, came from.
  Span origin(size_t begin, size_t end) const { return {origins[begin].begin, origins[end - 1].end}; }
};

}  // namespace memx::transformer
