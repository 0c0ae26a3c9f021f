#include "base/terminal.h"

#include <unistd.h>

#include "base/xdg.h"

namespace memx {

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment("TERM") != "dumb";
}

bool wants_colour() {
  if (!environment("NO_COLOR").empty()) return false;
  const auto forced = environment("CLICOLOR_FORCE");
  return (!forced.empty() && forced != "0") || is_capable_terminal(STDOUT_FILENO);
}

std::string terminal_safe(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 && byte < 0xA0 && safe.ends_with('\xC2')) {
      safe.back() = '?';  // U+0080 to U+009F
    } else if (byte < ' ' || byte == 0x7F) {
      safe += c == '\t' || c == '\n' || c == '\r' ? ' ' : '?';
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace memx
