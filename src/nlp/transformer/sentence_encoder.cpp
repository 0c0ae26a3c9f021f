#include "nlp/transformer/sentence_encoder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "text/unicode.h"

namespace memx::transformer {
namespace {

void append_pooled(ConstView pieces, Pooling pooling, std::vector<float>& vector) {
  vector.insert(vector.end(), pieces[0], pieces[0] + pieces.columns);
  if (pooling == Pooling::kFirst) return;
  const std::span pooled = std::span(vector).last(pieces.columns);
  for (size_t row = 1; row < pieces.rows; ++row) {
    for (size_t at = 0; at < pooled.size(); ++at) {
      pooled[at] =
          pooling == Pooling::kMax ? std::max(pooled[at], pieces[row][at]) : pooled[at] + pieces[row][at];
    }
  }
  if (pooling == Pooling::kMax) return;
  const auto count = static_cast<float>(pieces.rows);
  const float divisor = pooling == Pooling::kMean ? count : std::sqrt(count);
  for (float& value : pooled) value /= divisor;
}

void make_unit_length(std::vector<float>& vector) {
  const float length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
  for (float& value : vector) value /= std::max(length, 1e-12F);
}

}  // namespace

SentenceEncoder::SentenceEncoder(const ModelFiles& files)
    : config_(read_sentence_config(files.folder)),
      weights_(files),
      encoder_(read_encoder_config(files.folder / "config.json"), weights_),
      tokenizer_(files.folder, encoder_.config().vocabulary),
      opening_(tokenizer_.opening()),
      closing_(tokenizer_.closing()) {}

Sequence SentenceEncoder::sequence_of(std::string_view text) const {
  // Far more than the model's length can hold, so that a huge text costs no more than a long one.
  constexpr size_t kBytesPerPiece = 256;
  text = text.substr(0, config_.max_pieces * kBytesPerPiece);
  Sequence sequence = {opening_};
  for (const Piece& piece : tokenizer_.encode(config_.lower_case ? text::lower(text) : text)) {
    if (sequence.size() + 1 == config_.max_pieces) break;
    sequence.push_back(piece.id);
  }
  sequence.push_back(closing_);
  return sequence;
}

std::vector<std::vector<float>> SentenceEncoder::encode(std::span<const std::string_view> texts) const {
  std::vector<Sequence> sequences;
  sequences.reserve(texts.size());
  for (const std::string_view text : texts) sequences.push_back(sequence_of(text));

  std::vector<std::vector<float>> vectors(texts.size());
  encoder_.encode(sequences, [&](size_t index, ConstView pieces) {
    for (const Pooling pooling : config_.poolings) append_pooled(pieces, pooling, vectors[index]);
    if (config_.normalize) make_unit_length(vectors[index]);
  });
  return vectors;
}

}  // namespace memx::transformer
