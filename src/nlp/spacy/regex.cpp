#include "nlp/spacy/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <string>

#include "base/error.h"

namespace memx::spacy {

Regex::Regex(std::string_view pattern) {
  int error = 0;
  size_t offset = 0;
  code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                            PCRE2_UTF | PCRE2_UCP, &error, &offset, nullptr),
              pcre2_code_free);
  if (!code_) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(error, message.data(), message.size());
    throw Error("a pattern of the model is wrong: " + std::string(reinterpret_cast<char*>(message.data())));
  }
  pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
}

std::optional<Span> Regex::search(std::string_view text, size_t from) const {
  thread_local const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  if (text.empty() || pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), from,
                                  PCRE2_NO_UTF_CHECK, match.get(), nullptr) < 0) {
    return std::nullopt;
  }
  const size_t* offsets = pcre2_get_ovector_pointer(match.get());
  return Span{static_cast<uint32_t>(offsets[0]), static_cast<uint32_t>(offsets[1])};
}

}  // namespace memx::spacy
