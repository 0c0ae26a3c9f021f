#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"

// A secret given in reply has its cue in the turn before: "What is your password?" "Zanzibar".
namespace memx::text {

// Whether the turn ends by asking for a password, a PIN or a key.
bool asks_for_secret(std::string_view content);

// As mask_secrets, for the turn after such a question.
std::vector<Span> mask_secrets_in_reply(std::string& content);

}  // namespace memx::text
