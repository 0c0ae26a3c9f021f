#pragma once

#include <span>
#include <string>
#include <string_view>

namespace memx::exports {

// A Cypher map literal on one line. Keys are the caller's constants, and an empty value is left out.
class CypherMap {
 public:
  CypherMap& text(std::string_view key, std::string_view value);
  CypherMap& texts(std::string_view key, std::span<const std::string> values);
  CypherMap& whole(std::string_view key, uint64_t value);
  CypherMap& real(std::string_view key, double value);
  CypherMap& reals(std::string_view key, std::span<const double> values);
  CypherMap& map(std::string_view key, const CypherMap& value);

  std::string literal() const { return '{' + members_ + '}'; }

 private:
  CypherMap& add(std::string_view key, std::string_view literal);

  std::string members_;
};

// A type as a label, "music_genre" as "MusicGenre". Empty unless it is ASCII letters and digits that start
// with a letter, since even backticks do not keep every text a name.
std::string cypher_label(std::string_view type);

}  // namespace memx::exports
