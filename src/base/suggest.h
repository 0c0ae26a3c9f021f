#pragma once

#include <span>
#include <string>
#include <string_view>

namespace memx {

// "; did you mean 'PREFIXname'?" for the name nearest to a mistyped word, or nothing if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> names,
                         std::string_view prefix = "");

}  // namespace memx
