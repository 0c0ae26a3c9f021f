#include "input/markup.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "text/strings.h"
#include "text/unicode.h"

namespace memx {
namespace {

constexpr auto kNamedCharacters = std::to_array<std::pair<std::string_view, char32_t>>({{"amp", '&'},
                                                                                        {"lt", '<'},
                                                                                        {"gt", '>'},
                                                                                        {"quot", '"'},
                                                                                        {"apos", '\''},
                                                                                        {"nbsp", ' '},
                                                                                        {"lrm", 0x200E},
                                                                                        {"rlm", 0x200F}});

// What stands between "&" and ";" means; 0 if nothing.
char32_t referenced_character(std::string_view reference) {
  for (const auto& [name, character] : kNamedCharacters) {
    if (name == reference) return character;
  }
  if (reference.size() < 2 || reference.front() != '#') return 0;
  const bool hexadecimal = text::ascii_lower(reference[1]) == 'x';
  reference.remove_prefix(hexadecimal ? 2 : 1);
  uint32_t value = 0;
  const char* end = reference.data() + reference.size();
  if (std::from_chars(reference.data(), end, value, hexadecimal ? 16 : 10).ptr != end) return 0;
  return value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF) ? 0 : value;
}

}  // namespace

bool equals_any_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, text::ascii_lower, text::ascii_lower);
}

bool is_one_of(std::string_view word, std::string_view list) {
  for (size_t at = 0; at < list.size();) {
    const size_t end = std::min(list.find(' ', at), list.size());
    if (equals_any_case(word, list.substr(at, end - at))) return true;
    at = end + 1;
  }
  return false;
}

std::string rewrite_spans(std::string_view text, std::string_view open, std::string_view close,
                          const SpanRewriter& rewrite) {
  std::string result;
  for (size_t start = text.find(open); start != std::string_view::npos; start = text.find(open)) {
    const size_t inside = start + open.size();
    const size_t end = text.find(close, inside);
    if (end == std::string_view::npos) break;
    result += text.substr(0, start);
    if (rewrite) result += rewrite(text.substr(inside, end - inside));
    text.remove_prefix(end + close.size());
  }
  return result += text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return rewrite_spans(text, from, "", [&](std::string_view /*inside*/) { return std::string(to); });
}

std::string text_of_html(std::string_view html) {
  constexpr size_t kLongestReference = 10;
  static const RE2 kBreak(R"((?i)<br ?/?>|</(?:p|li|div|pre|tr|h\d)>)", RE2::Latin1);
  static const RE2 kTag(R"(</?[A-Za-z][^<>]*>|<\d[\d:.]+>)", RE2::Latin1);
  std::string bare(html);
  RE2::GlobalReplace(&bare, kBreak, "\n");
  RE2::GlobalReplace(&bare, kTag, "");

  std::string result;
  for (size_t at = 0; at < bare.size(); ++at) {
    const auto rest = std::string_view(bare).substr(at + 1, kLongestReference);
    const size_t end = bare[at] == '&' ? rest.find(';') : std::string_view::npos;
    if (const char32_t character =
            end == std::string_view::npos ? 0 : referenced_character(rest.substr(0, end))) {
      text::append_code_point(result, character);
      at += end + 1;
    } else {
      result += bare[at];
    }
  }
  return result;
}

}  // namespace memx
