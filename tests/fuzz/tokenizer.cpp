// A text on the first line, and then a transformer's tokenizer files.
#include "nlp/transformer/tokenizer.h"
#include "base/error.h"
#include "input/encoding.h"
#include "support.h"
#include "targets.h"

void memx::fuzz::fuzz_tokenizer(std::string_view input) {
  constexpr int32_t kEmbeddings = 100;
  const std::string words = valid_utf8(take_until(input, "\n"));
  const auto folder =
      scratch_files(input, {"tokenizer.json", "tokenizer_config.json", "vocab.txt", "added_tokens.json"});
  try {
    const transformer::Tokenizer tokenizer(folder, kEmbeddings);
    for (const auto& piece : tokenizer.encode(words)) {
      require(piece.id >= 0 && piece.id < kEmbeddings, "a piece has an embedding");
      require(piece.span.begin <= piece.span.end && piece.span.end <= words.size(), "a piece is in the text");
    }
    for (const int32_t id : {tokenizer.opening(), tokenizer.closing()}) {
      require(id >= 0 && id < kEmbeddings, "a special token has an embedding");
    }
  } catch (const Error&) {
    return;
  }
}
