#pragma once

#include <string>
#include <string_view>

#include "input/input.h"

namespace memx {

// Gathers lines of text or Markdown into a turn for each paragraph. The text is kept as it stands, so that
// offsets lead back to it.
class Paragraphs {
 public:
  // Takes the front matter, if there is any, from the stream.
  explicit Paragraphs(Input& input);

  void add(std::string_view line, uint64_t number);
  void finish();

 private:
  void read_front_matter();
  bool is_hidden_or_code(std::string_view words);
  void close();

  Input& input_;
  bool is_markdown_;
  RawTurn paragraph_;
  std::string date_;
  uint64_t date_line_ = 0;  // until the date is settled
  std::string block_end_;
  uint64_t block_line_ = 0;
};

}  // namespace memx
