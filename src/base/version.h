#pragma once

#include <string_view>

namespace memx {

std::string_view version();

}  // namespace memx
