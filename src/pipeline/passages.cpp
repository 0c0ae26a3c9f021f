#include "pipeline/passages.h"

#include <algorithm>
#include <memory>

#include "pipeline/mask_turn.h"
#include "pipeline/windows.h"
#include "text/language.h"
#include "text/prose.h"
#include "text/unicode.h"

namespace memx {

void cut_into_passages(Turn&& turn, const std::function<void(Extraction&&)>& emit, bool secret_was_asked) {
  const std::vector<Span> secrets = mask_turn(turn, secret_was_asked);
  const auto shared = std::make_shared<const Turn>(std::move(turn));
  const std::string_view content = shared->content;
  const std::string prose = text::blank_non_prose(content, shared->role == Role::kDocument);

  auto next_secret = secrets.begin();
  uint64_t code_points = 0;
  for (Span window;; window.begin = window.end) {
    window.end = window.begin + first_window_size(std::string_view(prose).substr(window.begin));
    Extraction extraction{
        .passage = {.turn = shared, .offset = window.begin, .text = std::string(window.of(prose))},
        .first_code_point = code_points,
        .ends_turn = window.end == prose.size(),
    };
    extraction.passage.english = text::looks_english(extraction.passage.text);
    while (next_secret != secrets.end() && next_secret->end <= window.begin) ++next_secret;
    for (auto secret = next_secret; secret != secrets.end() && secret->begin < window.end; ++secret) {
      extraction.secrets.push_back({std::max(secret->begin, window.begin) - window.begin,
                                    std::min(secret->end, window.end) - window.begin});
    }
    emit(std::move(extraction));
    if (window.end == prose.size()) return;
    code_points += text::count_code_points(window.of(content));
  }
}

}  // namespace memx
