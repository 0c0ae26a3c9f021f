#pragma once

#include <cstdint>
#include <string_view>

namespace memx::text {

enum class LineKind : uint8_t {
  kEmpty,
  kProse,
  kFragment,    // no sentence: pasted only in the output of a shell command
  kDoubtful,    // pasted if it stands beside a pasted line: a comment, an indented line, a bare name
  kPasted,      // code or program output
  kPrompt,      // a shell command, whose output follows
  kQuoted,      // "> ...", or "On Monday, Ann wrote:"
  kMailHeader,  // pasted if there are several
  kMailBelow,   // "-----Original Message-----"
};

// What one line is, seen alone.
LineKind classify_line(std::string_view line);

}  // namespace memx::text
