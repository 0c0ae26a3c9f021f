#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "nlp/spacy/weights.h"

namespace memx::spacy {

// Added to the scores: zero for a valid move, minus infinity for any other.
using Penalties = std::array<float, kMaxMoves>;

// The network that chooses the moves of the parser or of the recogniser.
struct MoveNetwork {
  // The first `eager_slots` slots are filled by nearly every token at some time.
  MoveNetwork(const Weights& weights, size_t eager_slots);

  template <typename IsValid>
  Penalties penalties(IsValid is_valid) const {
    Penalties result{};
    for (size_t i = 0; i < result.size(); ++i) {
      result.at(i) = i < moves.size() && is_valid(moves[i]) ? 0 : -std::numeric_limits<float>::infinity();
    }
    return result;
  }

  std::span<const Move> moves;
  kernels::Linear project;
  kernels::Linear fill_slots;  // a token's share of the hidden layer, for each slot that it may fill
  kernels::Linear output;
  std::span<const float> empty_slots;
  size_t eager_width;
};

// Scores states over the tokens of one batch, which it expects to be visited from first to last.
class Scorer {
 public:
  // A thread may have one Scorer at a time.
  Scorer(const MoveNetwork& network, kernels::ConstView encoded);

  // `slots` holds rows of `encoded`, counted from `first`, and -1 for an empty slot.
  const Move& choose(size_t first, std::span<const int32_t> slots, const Penalties& penalties);

  // Of the move last chosen, among the valid ones.
  float probability(const Penalties& penalties) const;

 private:
  // The shares of the latest tokens are computed a block ahead and kept in a ring, where they stay in
  // the cache. Any other is computed when it is needed.
  static constexpr size_t kBlock = 12;
  static constexpr size_t kRing = 4 * kBlock;

  const float* share(size_t token, size_t slot);

  const MoveNetwork& network_;
  kernels::View projected_;
  kernels::View ring_;
  size_t ring_end_ = 0;
  size_t chosen_ = 0;
  std::array<size_t, kParserSlots> spare_tokens_{};
  alignas(kernels::kCacheLine) std::array<std::array<float, kSlotWidth>, kParserSlots> spares_{};
  std::array<float, kMaxMoves> scores_{};
};

}  // namespace memx::spacy
