#pragma once

#include <string_view>

namespace memx {

// The text of a file under data/, such as "english/words.txt", as compiled into the binary.
std::string_view embedded_file(std::string_view name);

}  // namespace memx
