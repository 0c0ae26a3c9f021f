#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stages/names/spans.h"

namespace memx::names {

// What is known of one span, as a NameModel reads it. A feature is spelled `slot=value` or
// `slot=value+other`, in lower case, and kept as the hash of that.
struct Features {
  struct Value {
    uint64_t hash;
    float value;
  };

  void add(std::string_view slot, std::string_view value = {}, std::string_view other = {}, float amount = 1);
  void add_classes(std::string_view slot, uint64_t classes, std::string_view other = {});
  void clear();

  std::vector<Value> values;
  std::vector<float> vector;  // the mean of its words' vectors, if they have any
  bool spell = false;         // for fitting: also keep each feature's spelling
  std::vector<std::string> spellings;
};

uint64_t feature_hash(std::string_view spelling);

// Adds only what the span's own words say.
void add_own_features(const Words& words, NameSpan span, Features& features);

// Adds what needs no parse: the span's shape, its words' classes and the cues around it.
void add_cue_features(const Words& words, NameSpan span, Features& features);

// "title", "upper", "lower" and so on, for the whole span.
std::string_view shape_name(const Words& words, NameSpan span);

}  // namespace memx::names
