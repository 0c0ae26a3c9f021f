#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace memx {

// A line such as "Maya: hello", "[00:12] Maya: hello" or "**Maya:** hello".
struct LabelledLine {
  std::string speaker;
  std::string time;
  std::string_view words;
  bool is_role = false;  // "User" or "Assistant", rather than a name
  bool is_capitalised = false;
};

// Nothing if the line has no label, or one such as "Note:" that is no speaker.
std::optional<LabelledLine> labelled_line(std::string_view line);

// Whether all of the line is in brackets, as "[applause]" is.
bool is_aside(std::string_view line);

}  // namespace memx
