#include "nlp/transformer/encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "nlp/kernels/activations.h"

namespace memx::transformer {
namespace {

// Sequences are packed until they have this many rows, so that each weight is fetched once for many.
constexpr size_t kPackedRows = 768;
// The feed-forward half takes this many rows at a time, so that its wide middle stays in the cache.
constexpr size_t kFeedForwardRows = 96;

struct LayerNames {
  const char* layers;
  const char* query;
  const char* key;
  const char* value;
  const char* mix;
  const char* attention_norm;
  const char* expand;
  const char* contract;
  const char* output_norm;
};

LayerNames names_in(Family family) {
  if (family == Family::kDistilBert) {
    return {"transformer.layer", "attention.q_lin",   "attention.k_lin",
            "attention.v_lin",   "attention.out_lin", "sa_layer_norm",
            "ffn.lin1",          "ffn.lin2",          "output_layer_norm"};
  }
  const bool deberta = family == Family::kDeberta;
  return {"encoder.layer",
          deberta ? "attention.self.query_proj" : "attention.self.query",
          deberta ? "attention.self.key_proj" : "attention.self.key",
          deberta ? "attention.self.value_proj" : "attention.self.value",
          "attention.output.dense",
          "attention.output.LayerNorm",
          "intermediate.dense",
          "output.dense",
          "output.LayerNorm"};
}

// A model with a head keeps the encoder's weights under a name of their own.
std::string encoder_prefix(const Weights& weights) {
  for (std::string prefix : {"bert.", "distilbert.", "deberta.", "encoder."}) {
    if (weights.contains(prefix + "embeddings.word_embeddings.weight")) return prefix;
  }
  return "";
}

Matrix read_places(const EncoderConfig& config, const Weights& weights, const std::string& prefix) {
  if (config.family == Family::kDeberta) return {1, config.hidden};
  Matrix places = weights.matrix(prefix + "position_embeddings", config.max_positions, config.hidden);
  if (config.token_types == 0) return places;
  const Matrix types = weights.matrix(prefix + "token_type_embeddings", config.token_types, config.hidden);
  for (size_t row = 0; row < places.rows(); ++row) {
    std::ranges::transform(places[row], types[0], places[row].begin(), std::plus<>());
  }
  return places;
}

}  // namespace

struct Encoder::Scratch {
  kernels::Buffer<float> rows;
  kernels::Buffer<float> queries;
  kernels::Buffer<float> keys;
  kernels::Buffer<float> values;
  kernels::Buffer<float> attended;
  kernels::Buffer<float> wide;
};

Encoder::Encoder(const EncoderConfig& config, const Weights& weights) : config_(config), weights_(weights) {
  const size_t hidden = config.hidden;
  const std::string prefix = encoder_prefix(weights);
  const auto norm = [&](const std::string& name) { return weights.norm(name, hidden, config.norm_epsilon); };
  words_ = &weights.table(prefix + "embeddings.word_embeddings", config.vocabulary, hidden);
  places_ = read_places(config, weights, prefix + "embeddings.");
  embedding_norm_ = norm(prefix + "embeddings.LayerNorm");

  Matrix distances;
  if (config.family == Family::kDeberta) {
    distances = weights.matrix(prefix + "encoder.rel_embeddings", 2 * config.position_buckets, hidden);
    const ConstView zeros{places_.view().data, distances.rows(), hidden, 0};
    kernels::add_and_normalize(distances.view(), zeros, norm(prefix + "encoder.LayerNorm"));
  }

  const LayerNames names = names_in(config.family);
  const auto layer_name = [&](size_t index) { return fmt::format("{}{}.{}.", prefix, names.layers, index); };
  for (size_t index = 0; index < config.layers; ++index) {
    const std::string name = layer_name(index);
    Layer& layer = layers_.emplace_back(Layer{
        .query = weights.linear(name + names.query, hidden, hidden),
        .key = weights.linear(name + names.key, hidden, hidden),
        .value = weights.dense(name + names.value, hidden, hidden),
        .mix = weights.linear(name + names.mix, hidden, hidden),
        .attention_norm = norm(name + names.attention_norm),
        .expand = weights.dense(name + names.expand, hidden, config.intermediate),
        .contract = weights.dense(name + names.contract, config.intermediate, hidden),
        .output_norm = norm(name + names.output_norm),
    });
    if (config.family != Family::kDeberta) continue;
    layer.positions.emplace(project(layer.key, distances.view()).view(),
                            project(layer.query, distances.view()).view(), config.max_relative_position);
  }
  if (weights.contains(layer_name(config.layers) + names.query + ".weight")) {
    weights.refuse(fmt::format("it has more than {} layers", config.layers));
  }
}

void Encoder::encode(std::span<const Sequence> sequences, const Receiver& receive,
                     const Listener& listen) const {
  thread_local Scratch scratch;
  for (size_t first = 0, end = 0; first < sequences.size(); first = end) {
    size_t count = 0;
    while (end < sequences.size() && count < kPackedRows) count += sequences[end++].size();
    const auto packed = sequences.subspan(first, end - first);
    const View rows = scratch.rows.matrix(count, config_.hidden);

    for (size_t row = 0; const Sequence& sequence : packed) {
      embed(sequence, rows.slice_rows(row, sequence.size()));
      row += sequence.size();
    }
    for (const Layer& layer : layers_) apply(layer, packed, rows, scratch, listen);
    for (size_t row = 0, index = first; index < end; row += sequences[index++].size()) {
      // Attention and the norms spread one bad value over the whole sequence.
      if (!std::isfinite(rows[row][0])) weights_.refuse("it gives results that are not numbers");
      receive(index, rows.slice_rows(row, sequences[index].size()));
    }
  }
}

void Encoder::embed(const Sequence& sequence, View rows) const {
  for (size_t row = 0; row < rows.rows; ++row) words_->read(sequence[row] * config_.hidden, rows.row(row));
  const size_t stride = config_.family == Family::kDeberta ? 0 : config_.hidden;
  kernels::add_and_normalize(rows, {places_.view().data, rows.rows, rows.columns, stride}, embedding_norm_);
}

void Encoder::apply(const Layer& layer, std::span<const Sequence> sequences, View rows, Scratch& scratch,
                    const Listener& listen) const {
  const auto run = [&](const Dense& dense, View input, View output) {
    if (listen) listen(dense, input);
    dense.apply(input, output);
  };
  const View queries = scratch.queries.matrix(rows.rows, rows.columns);
  const View keys = scratch.keys.matrix(rows.rows, rows.columns);
  const View values = scratch.values.matrix(rows.rows, rows.columns);
  layer.query.apply(rows, queries);
  layer.key.apply(rows, keys);
  run(layer.value, rows, values);

  // A head's queries are not needed once its scores are known, so its result takes their place.
  const RelativePositions* positions = layer.positions ? &*layer.positions : nullptr;
  for (size_t row = 0; const Sequence& sequence : sequences) {
    const auto own = [&](View all) { return all.slice_rows(row, sequence.size()); };
    attend({own(queries), own(keys), own(values), config_.heads, positions}, own(queries));
    row += sequence.size();
  }

  for (size_t row = 0; row < rows.rows; row += kFeedForwardRows) {
    const View some = rows.slice_rows(row, std::min(kFeedForwardRows, rows.rows - row));
    const View attended = scratch.attended.matrix(some.rows, some.columns);
    const View wide = scratch.wide.matrix(some.rows, config_.intermediate);
    layer.mix.apply(queries.slice_rows(row, some.rows), attended);
    kernels::add_and_normalize(attended, some, layer.attention_norm);
    run(layer.expand, attended, wide);
    kernels::gelu({wide.data, wide.rows * wide.columns});
    run(layer.contract, wide, some);
    kernels::add_and_normalize(some, attended, layer.output_norm);
  }
}

}  // namespace memx::transformer
