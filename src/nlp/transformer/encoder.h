#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nlp/transformer/attention.h"
#include "nlp/transformer/config.h"
#include "nlp/transformer/weights.h"

namespace memx::transformer {

using Sequence = std::vector<int32_t>;

// The stack of layers that BERT, DistilBERT and DeBERTa-v3 share. One object serves every thread.
class Encoder {
 public:
  // `weights` must outlive this.
  Encoder(const EncoderConfig& config, const Weights& weights);

  const EncoderConfig& config() const { return config_; }

  // Receives a sequence's number and a vector for each of its pieces, valid only during the call.
  using Receiver = std::function<void(size_t index, ConstView vectors)>;

  // Sees what goes into the layers that may have loud inputs.
  using Listener = std::function<void(const Dense& layer, ConstView input)>;

  // Sequences are packed end to end with no padding, and none affects another's result. None may be empty
  // or, except in DeBERTa, longer than the model's positions.
  void encode(std::span<const Sequence> sequences, const Receiver& receive,
              const Listener& listen = {}) const;

 private:
  struct Layer {
    kernels::Linear query;
    kernels::Linear key;
    Dense value;
    kernels::Linear mix;
    kernels::LayerNorm attention_norm;
    Dense expand;
    Dense contract;
    kernels::LayerNorm output_norm;
    std::optional<RelativePositions> positions;
  };
  struct Scratch;

  void embed(const Sequence& sequence, View rows) const;
  void apply(const Layer& layer, std::span<const Sequence> sequences, View rows, Scratch& scratch,
             const Listener& listen) const;

  EncoderConfig config_;
  const Weights& weights_;
  const Tensor* words_ = nullptr;
  Matrix places_;  // what is added at each position; DeBERTa has one row of zeros
  kernels::LayerNorm embedding_norm_;
  std::vector<Layer> layers_;
};

}  // namespace memx::transformer
