#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "input/lines/paragraphs.h"

namespace memx {

// What precedes a transcript's first speaker. A title is left out, and anything more is read as a document.
class Opening {
 public:
  explicit Opening(Input& input) : paragraphs_(input) {}

  void add(std::string_view line, uint64_t number);
  void finish();
  bool is_empty() const { return words_ == 0; }

 private:
  void release();

  Paragraphs paragraphs_;
  std::vector<std::pair<std::string, uint64_t>> held_;  // since the file may turn out to have no speaker
  size_t held_bytes_ = 0;
  size_t lines_ = 0;
  size_t words_ = 0;
  bool is_prose_ = false;
};

}  // namespace memx
