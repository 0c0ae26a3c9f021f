#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "nlp/spacy/regex.h"
#include "nlp/spacy/string_table.h"

namespace memx::spacy {

struct Piece {
  std::string_view text;
  std::string_view norm;  // empty unless an exception gives one
};

// Cuts a chunk, a run of text without whitespace, into tokens.
class Splitter {
 public:
  struct Patterns {
    std::string_view prefix, suffix, infix, url;
  };

  // An exception's value is the text and the norm of each of its pieces.
  Splitter(const Patterns& patterns, StringTable exceptions);

  void split(std::string_view chunk, std::vector<Piece>& pieces) const;

  // False, with nothing added, if `text` is no exception.
  bool split_exception(std::string_view text, std::vector<Piece>& pieces) const;

  bool has_affix(std::string_view text) const;

 private:
  std::optional<std::string_view> find_exception(std::string_view text) const;
  size_t prefix_size(std::string_view text) const;
  size_t suffix_size(std::string_view text) const;
  bool is_url(std::string_view text) const;
  void split_core(std::string_view core, std::vector<Piece>& pieces) const;

  Regex prefix_;
  Regex suffix_;
  Regex infix_;
  Regex url_;
  StringTable exceptions_;
};

}  // namespace memx::spacy
