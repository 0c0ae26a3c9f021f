#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "text/span.h"

struct pcre2_real_code_8;

namespace memx::spacy {

// PCRE2, because spaCy's patterns look ahead and behind.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  // The first match that starts at or after `from`. `text` must be well-formed UTF-8.
  std::optional<Span> search(std::string_view text, size_t from = 0) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace memx::spacy
