#pragma once

#include <string>

#include "eval/score.h"

namespace memx::eval {

// The mistakes, and then the table, which so stays on the screen.
std::string text_report(const Score& score);

// One object on one line.
std::string json_report(const Score& score);

}  // namespace memx::eval
