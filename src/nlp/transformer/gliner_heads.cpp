#include "nlp/transformer/gliner_heads.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "nlp/kernels/activations.h"
#include "nlp/transformer/attention.h"

namespace memx::transformer {
namespace {

constexpr size_t kMixingHeads = 4;
constexpr size_t kMixingLayers = 2;
constexpr float kMixingEpsilon = 1e-5F;

void relu(std::span<float> values) {
  for (float& value : values) value = std::max(value, 0.0F);
}

float logistic(float x) {
  return 1 / (1 + std::exp(-x));
}

std::vector<std::byte> pack_floats(ConstView weights, std::span<const float> bias) {
  return kernels::pack_linear(weights, bias, kernels::Precision::kFloat32);
}

}  // namespace

Perceptron::Perceptron(const Weights& weights, const std::string& name,
                       std::initializer_list<const char*> suffixes, size_t inputs, size_t outputs) {
  for (const char* suffix : suffixes) {
    const size_t width = layers_.size() + 1 == suffixes.size() ? outputs : weights.rows_of(name + suffix);
    layers_.push_back(weights.linear(name + suffix, inputs, width));
    inputs = width;
  }
}

Matrix Perceptron::operator()(ConstView input) const {
  Matrix values = project(layers_.front(), input);
  for (const kernels::Linear& layer : std::span(layers_).subspan(1)) {
    relu(values.values());
    values = project(layer, values.view());
  }
  return values;
}

QueryMaker::QueryMaker(const Weights& weights, const GlinerConfig& config, size_t hidden) {
  const size_t counts = weights.rows_of("count_embed.pos_embedding");
  counter_ = Perceptron(weights, "count_pred", {".0", ".2"}, hidden, counts);
  gates_by_instance_ = project(weights.linear("count_embed.gru.weight_ih_l0", hidden, 3 * hidden),
                               weights.matrix("count_embed.pos_embedding", counts, hidden).view());
  gates_from_state_ = weights.linear("count_embed.gru.weight_hh_l0", hidden, 3 * hidden);
  if (!config.fields_attend) {
    output_ = Perceptron(weights, "count_embed.projector", {".0", ".2"}, 2 * hidden, hidden);
    return;
  }

  const std::string name = "count_embed.transformer.";
  const size_t width = weights.rows_of(name + "in_projector");
  if (width % kMixingHeads != 0) weights.refuse("the fields' attention has an odd width");
  narrow_ = weights.linear(name + "in_projector", hidden, width);
  for (size_t index = 0; index < kMixingLayers; ++index) {
    const std::string layer = fmt::format("{}transformer.layers.{}.", name, index);
    mixing_.push_back({.project = weights.linear(layer + "self_attn.in_proj_weight", width, 3 * width),
                       .mix = weights.linear(layer + "self_attn.out_proj", width, width),
                       .attention_norm = weights.norm(layer + "norm1", width, kMixingEpsilon),
                       .feed_forward = Perceptron(weights, layer, {"linear1", "linear2"}, width, width),
                       .output_norm = weights.norm(layer + "norm2", width, kMixingEpsilon)});
  }
  output_ = Perceptron(weights, name + "out_projector", {".0", ".2", ".4"}, width + hidden, hidden);
}

size_t QueryMaker::count(ConstView title) const {
  const Matrix scores = counter_(title);
  return std::ranges::max_element(scores.values()) - scores.values().begin();
}

Matrix QueryMaker::queries(ConstView fields, size_t instances) const {
  Matrix queries(instances * fields.rows, fields.columns);
  Matrix state(fields.rows, fields.columns);
  copy(fields, state.view());
  for (size_t instance = 0; instance < instances; ++instance) {
    step(instance, state);
    Matrix input;
    if (mixing_.empty()) {
      input = side_by_side(state.view(), fields);
    } else {
      Matrix sum = state;
      for (size_t row = 0; row < sum.rows(); ++row) {
        std::ranges::transform(sum[row], fields.row(row), sum[row].begin(), std::plus<>());
      }
      input = side_by_side(mix_fields(sum.view()).view(), sum.view());
    }
    copy(output_(input.view()).view(), queries.view().slice_rows(instance * fields.rows, fields.rows));
  }
  return queries;
}

void QueryMaker::step(size_t instance, Matrix& state) const {
  const size_t size = state.columns();
  const std::span<const float> from_input = gates_by_instance_[instance];
  const Matrix gates = project(gates_from_state_, state.view());
  for (size_t row = 0; row < state.rows(); ++row) {
    const std::span<const float> from_state = gates[row];
    for (size_t at = 0; at < size; ++at) {
      const float reset = logistic(from_input[at] + from_state[at]);
      const float keep = logistic(from_input[size + at] + from_state[size + at]);
      const float fresh = std::tanh(from_input[2 * size + at] + reset * from_state[2 * size + at]);
      state[row][at] = keep * state[row][at] + (1 - keep) * fresh;
    }
  }
}

Matrix QueryMaker::mix_fields(ConstView fields) const {
  Matrix rows = project(narrow_, fields);
  const size_t width = rows.columns();
  for (const MixingLayer& layer : mixing_) {
    Matrix projected = project(layer.project, rows.view());
    const auto third = [&](size_t index) { return projected.view().slice_columns(index * width, width); };
    attend({third(0), third(1), third(2), kMixingHeads}, third(0));
    kernels::add_and_normalize(rows.view(), project(layer.mix, third(0)).view(), layer.attention_norm);
    kernels::add_and_normalize(rows.view(), layer.feed_forward(rows.view()).view(), layer.output_norm);
  }
  return rows;
}

SpanScorer::SpanScorer(const Weights& weights, const GlinerConfig& config, size_t hidden)
    : max_width_(config.max_width) {
  const std::string name = "span_rep.span_rep_layer.";
  start_ = Perceptron(weights, name + "project_start", {".0", ".3"}, hidden, hidden);
  end_ = Perceptron(weights, name + "project_end", {".0", ".3"}, hidden, hidden);

  const size_t width = weights.rows_of(name + "out_project.0");
  const Matrix first = weights.matrix(name + "out_project.0", width, 2 * hidden);
  from_start_ =
      pack_floats(first.view().slice_columns(0, hidden), weights.bias(name + "out_project.0", width));
  from_end_ = pack_floats(first.view().slice_columns(hidden, hidden), {});

  Matrix last(width + 1, hidden);
  transpose(weights.matrix(name + "out_project.3", hidden, width).view(), last.view());
  std::ranges::copy(weights.bias(name + "out_project.3", hidden), last[width].begin());
  fold_ = pack_floats(last.view(), {});
}

Matrix SpanScorer::logits(ConstView words, ConstView queries) const {
  const auto half = [&](const Perceptron& side, const std::vector<std::byte>& layer) {
    Matrix values = side(words);
    relu(values.values());
    return project(kernels::Linear(layer), values.view());
  };
  const Matrix starts = half(start_, from_start_);
  const Matrix ends = half(end_, from_end_);
  const size_t width = starts.columns();

  const Matrix folded = project(kernels::Linear(fold_), queries);
  std::vector<float> biases;
  for (size_t query = 0; query < folded.rows(); ++query) biases.push_back(folded[query][width]);
  const std::vector<std::byte> packed = pack_floats(folded.view().slice_columns(0, width), biases);

  Matrix logits(words.rows * max_width_, queries.rows);
  Matrix spans(max_width_, width);
  for (size_t start = 0; start < words.rows; ++start) {
    const size_t count = std::min(max_width_, words.rows - start);
    for (size_t more = 0; more < count; ++more) {
      std::ranges::transform(starts[start], ends[start + more], spans[more].begin(),
                             [](float left, float right) { return std::max(left + right, 0.0F); });
    }
    kernels::Linear(packed).apply(spans.view().slice_rows(0, count),
                                  logits.view().slice_rows(start * max_width_, count));
  }
  return logits;
}

}  // namespace memx::transformer
