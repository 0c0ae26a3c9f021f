#include "nlp/spacy/scorer.h"

#include <algorithm>

namespace memx::spacy {

MoveNetwork::MoveNetwork(const Weights& weights, size_t eager_slots)
    : moves(weights.file.array<Move>(weights.section("moves"))),
      project(weights.linear("project")),
      fill_slots(weights.linear("slots")),
      output(weights.linear("output")),
      empty_slots(weights.file.array<float>(weights.section("empty_slots"))),
      eager_width(eager_slots * kSlotWidth) {}

Scorer::Scorer(const MoveNetwork& network, kernels::ConstView encoded) : network_(network) {
  thread_local kernels::Buffer<float> projected_buffer;
  thread_local kernels::Buffer<float> ring_buffer;
  projected_ = projected_buffer.matrix(encoded.rows, kHiddenWidth);
  // The extra cache line keeps the rows from falling into the same sets of the cache.
  ring_ = ring_buffer.matrix(kRing, network.eager_width + kernels::kVectorFloats)
              .slice_columns(0, network.eager_width);
  scores_ = std::span(score_values_).first(kernels::round_up(network.moves.size(), kernels::kBlockOutputs));
  spare_tokens_.fill(encoded.rows);
  network.project.apply(encoded, projected_);
}

const float* Scorer::share(size_t token, size_t slot) {
  const size_t column = slot * kSlotWidth;
  if (column < ring_.columns && token + kRing >= ring_end_) return ring_[token % kRing] + column;
  if (spare_tokens_[slot] != token) {
    network_.fill_slots.apply(projected_.slice_rows(token, 1), {spares_[slot].data(), 1, kSlotWidth}, column);
    spare_tokens_[slot] = token;
  }
  return spares_[slot].data();
}

const Move& Scorer::choose(size_t first, std::span<const int32_t> slots, const Penalties& penalties) {
  for (const size_t last = first + std::ranges::max(slots); ring_end_ <= last; ring_end_ += kBlock) {
    const size_t rows = std::min(kBlock, projected_.rows - ring_end_);
    network_.fill_slots.apply(projected_.slice_rows(ring_end_, rows),
                              ring_.slice_rows(ring_end_ % kRing, rows));
  }
  std::array<const float*, kParserSlots> shares{};
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    shares[slot] =
        slots[slot] < 0 ? &network_.empty_slots[slot * kSlotWidth] : share(first + slots[slot], slot);
  }
  const kernels::View hidden{hidden_.data(), 1, kHiddenWidth};
  kernels::add_rows(std::span(shares).first(slots.size()), pieces_);
  kernels::maxout({pieces_.data(), 1, kSlotWidth}, hidden);
  network_.output.apply(hidden, {scores_.data(), 1, scores_.size()});
  chosen_ = kernels::argmax(scores_, penalties.data());
  return network_.moves[chosen_];
}

float Scorer::probability(const Penalties& penalties) const {
  std::array<float, kMaxMoves> values{};
  const auto valid = std::span(values).first(scores_.size());
  kernels::add_rows(std::array<const float*, 2>{scores_.data(), penalties.data()}, valid);
  kernels::softmax(valid);
  return valid[chosen_];
}

}  // namespace memx::spacy
