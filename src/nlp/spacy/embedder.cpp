#include "nlp/spacy/embedder.h"

#include <algorithm>
#include <utility>

#include "nlp/spacy/hash.h"

namespace memx::spacy {

Embedder::Embedder(const Weights& weights, kernels::ConstView vectors)
    : vectors_(vectors), mix_(weights.linear("mix")), norm_(weights.norm("mix")) {
  for (const uint32_t seed : weights.file.array<uint32_t>(weights.section("seeds"))) {
    const auto values = weights.file.array<float>(weights.section("table" + std::to_string(tables_.size())));
    tables_.push_back({{values.data(), values.size() / kTokenWidth, kTokenWidth}, seed});
  }
  sees_spaces_ = tables_.size() > std::tuple_size_v<decltype(Word::ids)>;
  if (vectors_.rows != 0) project_vector_ = weights.linear("vector");
}

void Embedder::prepare(const Batch& batch) const {
  constexpr size_t kWordsAtOnce = 24;
  std::vector<Request> requests;
  auto word = batch.words.begin();
  for (const Doc& doc : batch.docs) {
    for (const Token& token : doc.tokens) {
      const Request request{*word++, variant(token)};
      if (std::exchange(request.word->has_embedding[request.variant], true)) continue;
      requests.push_back(request);
      if (requests.size() < kWordsAtOnce) continue;
      embed(requests);
      requests.clear();
    }
  }
  embed(requests);
}

void Embedder::embed(std::span<const Request> requests) const {
  thread_local kernels::Buffer<float> feature_buffer;
  thread_local kernels::Buffer<float> buffer;
  const auto features = feature_buffer.matrix(requests.size(), mix_.inputs());
  for (size_t row = 0; row < requests.size(); ++row) {
    const auto [word, variant] = requests[row];
    const std::array<uint64_t, 6> ids = {word->ids[0], word->ids[1], word->ids[2],
                                         word->ids[3], variant,      word->is_space ? 1U : 0U};
    for (size_t column = 0; column < tables_.size(); ++column) {
      const Table& table = tables_[column];
      std::array<const float*, 4> terms{};
      std::ranges::transform(hash_id(ids.at(column), table.seed), terms.begin(), [&](uint32_t hash) {
        return table.rows[hash % static_cast<uint32_t>(table.rows.rows)];
      });
      kernels::add_rows(terms, features.row(row).subspan(column * kTokenWidth, kTokenWidth));
    }
  }
  if (vectors_.rows != 0) {
    const auto vectors = buffer.matrix(requests.size(), vectors_.columns);
    for (size_t row = 0; row < requests.size(); ++row) {
      const int32_t index = requests[row].word->vector_row;
      if (index < 0) {
        std::ranges::fill(vectors.row(row), 0.0F);
      } else {
        std::ranges::copy(vectors_.row(index), vectors[row]);
      }
    }
    project_vector_.apply(vectors, features.slice_columns(tables_.size() * kTokenWidth, kTokenWidth));
  }
  const auto pieces = buffer.matrix(requests.size(), mix_.outputs());
  mix_.apply(features, pieces);
  for (size_t row = 0; row < requests.size(); ++row) {
    const kernels::View embedding{requests[row].word->embeddings[requests[row].variant].data(), 1,
                                  kTokenWidth};
    kernels::maxout(pieces.slice_rows(row, 1), embedding);
    norm_.apply(embedding);
  }
}

}  // namespace memx::spacy
