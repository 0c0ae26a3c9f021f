#pragma once

#include <string>
#include <vector>

#include "nlp/transformer/config.h"
#include "nlp/transformer/matrix.h"
#include "nlp/transformer/weights.h"

// The layers of GLiNER2 above its encoder. A span's score for a field is the sigmoid of the product of the
// span's vector and the field's query.
namespace memx::transformer {

// Linear layers with ReLU between them.
class Perceptron {
 public:
  Perceptron() = default;
  // The layers are `name` and each suffix; their inner widths are read from the weights.
  Perceptron(const Weights& weights, const std::string& name, std::initializer_list<const char*> suffixes,
             size_t inputs, size_t outputs);

  Matrix operator()(ConstView input) const;

 private:
  std::vector<kernels::Linear> layers_;
};

class QueryMaker {
 public:
  QueryMaker(const Weights& weights, const GlinerConfig& config, size_t hidden);

  // How many instances of a task the text holds, from the vector of the task's marker.
  size_t count(ConstView title) const;

  // For each instance, a query for each field, from the vectors of the fields' markers.
  Matrix queries(ConstView fields, size_t instances) const;

 private:
  struct MixingLayer {
    kernels::Linear project;  // to queries, keys and values
    kernels::Linear mix;
    kernels::LayerNorm attention_norm;
    Perceptron feed_forward;
    kernels::LayerNorm output_norm;
  };

  void step(size_t instance, Matrix& state) const;
  Matrix mix_fields(ConstView fields) const;

  Perceptron counter_;
  Matrix gates_by_instance_;  // the GRU's input is only the instance's number
  kernels::Linear gates_from_state_;
  kernels::Linear narrow_;
  std::vector<MixingLayer> mixing_;  // none in count_lstm
  Perceptron output_;
};

class SpanScorer {
 public:
  SpanScorer(const Weights& weights, const GlinerConfig& config, size_t hidden);

  // Row start * max_width + (words - 1) has a span's logit for each query. Rows past the end mean nothing.
  Matrix logits(ConstView words, ConstView queries) const;

 private:
  size_t max_width_;
  Perceptron start_;
  Perceptron end_;
  // The span's first layer, as the half that reads its start and the half that reads its end: each is then
  // applied once for a word, not once for a span.
  std::vector<std::byte> from_start_;
  std::vector<std::byte> from_end_;
  // Its last layer, transposed and with the bias as a last output, is applied to the few queries instead.
  std::vector<std::byte> fold_;
};

}  // namespace memx::transformer
