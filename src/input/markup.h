#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace memx {

bool equals_any_case(std::string_view left, std::string_view right);

// Whether the word is in a list such as "vtt srt", in any letter case.
bool is_one_of(std::string_view word, std::string_view list);

using SpanRewriter = std::function<std::string(std::string_view inside)>;

// The text with each span from `open` to `close` rewritten, or with no rewriter, removed.
std::string rewrite_spans(std::string_view text, std::string_view open, std::string_view close,
                          const SpanRewriter& rewrite = nullptr);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Without its tags, and with character references such as &amp; and &#233; decoded.
std::string text_of_html(std::string_view html);

}  // namespace memx
