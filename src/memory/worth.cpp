#include "memory/worth.h"

#include <charconv>
#include <cmath>
#include <unordered_map>

#include "text/strings.h"
#include "text/table.h"

namespace memx::memory {
namespace {

constexpr size_t kWidth = 300;  // of spaCy's English word vectors
constexpr size_t kLanes = 12;   // separate sums, which the compiler can keep in vector registers

struct SignHash {
  size_t operator()(const Signs::Sign& sign) const {
    return std::hash<std::string_view>()(sign.value) * 31 + sign.group.size();
  }
};

struct Weights {
  std::unordered_map<Signs::Sign, float, SignHash> of_sign;
  std::vector<float> of_vectors;
  float bias = 0;
};

float number_in(std::string_view text) {
  float number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

Weights read_weights(std::string_view table) {
  Weights weights;
  for (const auto& section : text::read_table(table)) {
    for (const auto row : section.rows) {
      if (section.name == "bias") {
        weights.bias = number_in(row);
      } else if (section.name == "vectors") {
        for (const auto number : text::split(row, ' ')) weights.of_vectors.push_back(number_in(number));
      } else {
        const size_t space = row.rfind(' ');
        weights.of_sign[{section.name, row.substr(0, space)}] = number_in(row.substr(space + 1));
      }
    }
  }
  return weights;
}

float dot(const float* a, const float* b) {
  std::array<float, kLanes> sums{};
  for (size_t at = 0; at < kWidth; at += kLanes) {
    for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += a[at + lane] * b[at + lane];
  }
  float sum = 0;
  for (const float part : sums) sum += part;
  return sum;
}

bool has_vectors(const spacy::Model& model) {
  const int32_t row = model.vector_row("the");
  return row >= 0 && model.word_vector(row).size() == kWidth;
}

// Calls `add` with a group's place among the means, a word's vector, and that word's share of the mean.
template <typename Add>
void for_each_vector(const Signs& signs, const spacy::Model& model, Add add) {
  size_t place = 0;
  for (const auto* rows : {&signs.verbs, &signs.nouns, &signs.others}) {
    for (const int32_t row : *rows) {
      const float* vector = model.word_vector(row).data();
      const float length = std::sqrt(dot(vector, vector));
      if (length > 0) add(place, vector, 1 / (length * static_cast<float>(rows->size())));
    }
    place += kWidth;
  }
}

}  // namespace

std::vector<float> mean_vectors(const Signs& signs, const spacy::Model& model) {
  if (!has_vectors(model)) return {};
  std::vector<float> means(3 * kWidth);
  for_each_vector(signs, model, [&](size_t place, const float* vector, float share) {
    for (size_t at = 0; at < kWidth; ++at) means[place + at] += share * vector[at];
  });
  return means;
}

float estimate_worth(const Signs& signs, const spacy::Model& model) {
  static const Weights with_vectors = read_weights("memory/weights/signs_and_vectors.txt");
  const auto without_vectors = []() -> const Weights& {
    static const Weights weights = read_weights("memory/weights/signs.txt");
    return weights;
  };
  const Weights& weights = has_vectors(model) ? with_vectors : without_vectors();
  float score = weights.bias;
  for (const auto& sign : signs.signs) {
    if (const auto found = weights.of_sign.find(sign); found != weights.of_sign.end()) score += found->second;
  }
  if (!weights.of_vectors.empty()) {
    for_each_vector(signs, model, [&](size_t place, const float* vector, float share) {
      score += share * dot(vector, &weights.of_vectors[place]);
    });
  }
  return 1 / (1 + std::exp(-score));
}

}  // namespace memx::memory
