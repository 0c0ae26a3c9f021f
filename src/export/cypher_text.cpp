#include "export/cypher_text.h"

#include <fmt/core.h>

#include "text/strings.h"

namespace memx::exports {
namespace {

std::string string_literal(std::string_view value) {
  std::string literal = "'";
  char previous = 0;
  for (const char c : value) {
    // Neo4j decodes \uXXXX before it parses, so a backslash of the text never stands next to a "u".
    if (previous == '\\' && (c == 'u' || c == 'U')) literal += "' + '";
    if (const size_t at = std::string_view("\\'\n\r\t").find(c); at != std::string_view::npos) {
      literal += {'\\', "\\'nrt"[at]};
    } else if (static_cast<unsigned char>(c) < ' ') {
      literal += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      literal += c;
    }
    previous = c;
  }
  return literal + '\'';
}

// Always a float, since a stored list may not mix them with integers. Cypher has no "+" in an exponent.
std::string real_literal(double value) {
  std::string literal = fmt::format("{}", value);
  std::erase(literal, '+');
  return literal.find_first_of(".e") == std::string::npos ? literal + ".0" : literal;
}

template <typename Item, typename Write>
std::string list_literal(std::span<const Item> items, Write write) {
  std::string literal;
  for (const Item& item : items) literal += (literal.empty() ? "[" : ", ") + write(item);
  return items.empty() ? "" : literal + ']';
}

}  // namespace

CypherMap& CypherMap::add(std::string_view key, std::string_view literal) {
  if (!literal.empty()) members_ += fmt::format("{}{}: {}", members_.empty() ? "" : ", ", key, literal);
  return *this;
}

CypherMap& CypherMap::text(std::string_view key, std::string_view value) {
  return value.empty() ? *this : add(key, string_literal(value));
}

CypherMap& CypherMap::texts(std::string_view key, std::span<const std::string> values) {
  return add(key, list_literal(values, string_literal));
}

CypherMap& CypherMap::whole(std::string_view key, uint64_t value) {
  return add(key, std::to_string(static_cast<int64_t>(value)));
}

CypherMap& CypherMap::real(std::string_view key, double value) {
  return add(key, real_literal(value));
}

CypherMap& CypherMap::reals(std::string_view key, std::span<const double> values) {
  return add(key, list_literal(values, real_literal));
}

CypherMap& CypherMap::map(std::string_view key, const CypherMap& value) {
  return add(key, value.literal());
}

std::string cypher_label(std::string_view type) {
  std::string label;
  bool starts_word = true;
  for (const char c : type) {
    const bool is_gap = c == '_' || c == ' ' || c == '-';
    if (!is_gap && !text::is_ascii_letter(c) && (label.empty() || !text::is_ascii_digit(c))) return "";
    if (!is_gap) label += starts_word && text::is_ascii_lower(c) ? static_cast<char>(c - ('a' - 'A')) : c;
    starts_word = is_gap;
  }
  return label;
}

}  // namespace memx::exports
