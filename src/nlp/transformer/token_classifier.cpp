#include "nlp/transformer/token_classifier.h"

#include <algorithm>

namespace memx::transformer {
namespace {

// The model reads the pieces from `begin` to `end`, and is believed from `keep_begin` to `keep_end`.
struct PieceWindow {
  size_t text;
  size_t begin;
  size_t keep_begin;
  size_t keep_end;
  size_t end;
};

void add_windows(size_t text, std::span<const Piece> pieces, size_t width,
                 std::vector<PieceWindow>& windows) {
  const size_t margin = width / 8;
  for (size_t done = 0; done < pieces.size(); done = windows.back().keep_end) {
    size_t begin = done - std::min(done, margin);
    while (begin < done && !pieces[begin].starts_word) ++begin;
    const size_t end = std::min(pieces.size(), begin + width);
    windows.push_back({text, begin, done, end == pieces.size() ? end : end - margin, end});
  }
}

}  // namespace

TokenClassifier::TokenClassifier(const ModelFiles& files)
    : labels_(read_labels(files.folder)),
      weights_(files),
      encoder_(read_encoder_config(files.folder / "config.json"), weights_),
      head_(weights_.linear("classifier", encoder_.config().hidden, labels_.size())),
      tokenizer_(files.folder, encoder_.config().vocabulary),
      opening_(tokenizer_.opening()),
      closing_(tokenizer_.closing()) {}

std::vector<ClassifiedText> TokenClassifier::classify(std::span<const std::string_view> texts) const {
  // Classifiers are tuned on sentences, and begin to split names at positions that those never reached.
  constexpr size_t kMostPositions = 256;
  const size_t width = std::min(kMostPositions, encoder_.config().max_positions) - 2;
  std::vector<ClassifiedText> results(texts.size());
  std::vector<PieceWindow> windows;
  for (size_t text = 0; text < texts.size(); ++text) {
    results[text].pieces = tokenizer_.encode(texts[text]);
    results[text].logits = Matrix(results[text].pieces.size(), labels_.size());
    add_windows(text, results[text].pieces, width, windows);
  }

  std::vector<Sequence> sequences;
  for (const PieceWindow& window : windows) {
    Sequence& sequence = sequences.emplace_back(1, opening_);
    for (size_t at = window.begin; at < window.end; ++at)
      sequence.push_back(results[window.text].pieces[at].id);
    sequence.push_back(closing_);
  }
  encoder_.encode(sequences, [&](size_t index, ConstView vectors) {
    const PieceWindow& window = windows[index];
    const size_t kept = window.keep_end - window.keep_begin;
    head_.apply(vectors.slice_rows(1 + window.keep_begin - window.begin, kept),
                results[window.text].logits.view().slice_rows(window.keep_begin, kept));
  });
  return results;
}

}  // namespace memx::transformer
