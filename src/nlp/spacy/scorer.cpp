#include "nlp/spacy/scorer.h"

#include <algorithm>
#include <cmath>

#include "nlp/kernels/decision.h"

namespace memx::spacy {

static_assert(kHiddenWidth == kernels::kDecisionWidth);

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
  chosen_ = kernels::decide(std::span(shares).first(slots.size()), network_.output, penalties.data(),
                            scores_.data());
  return network_.moves[chosen_];
}

float Scorer::probability(const Penalties& penalties) const {
  float total = 0;
  for (size_t move = 0; move < network_.moves.size(); ++move) {
    if (penalties[move] == 0) total += std::exp(scores_[move] - scores_[chosen_]);
  }
  return 1 / total;
}

}  // namespace memx::spacy
