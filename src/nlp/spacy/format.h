#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "nlp/kernels/precision.h"
#include "nlp/model_file.h"

// What the converter and the runtime agree on. Any change to it takes a new version.
namespace memx::spacy {

constexpr nlp::ModelFormat kFormat = {.kind = "spacy", .version = 3};

constexpr size_t kTokenWidth = 96;
constexpr size_t kEncoderDepth = 4;
constexpr size_t kHiddenWidth = 64;
constexpr size_t kSlotWidth = 2 * kHiddenWidth;  // two maxout pieces, one after the other
constexpr size_t kParserSlots = 8;
constexpr size_t kRecogniserSlots = 3;
constexpr size_t kMaxMoves = 128;

// Every layer is stored in both precisions.
inline std::string layer_section(const std::string& name, kernels::Precision precision) {
  return name + (precision == kernels::Precision::kInt8 ? ".int8" : ".float32");
}

// A word's vector is found among the entries that share the top bits of its id. An entry holds the
// id's other bits, and the row below them.
constexpr int kVectorBucketBits = 16;

constexpr uint8_t kNone = 0xFF;

enum class ParserAction : uint8_t { kShift, kReduce, kLeft, kRight, kBreak };
enum class EntityAction : uint8_t { kBegin = 1, kIn, kLast, kUnit, kOut };

struct Move {
  uint8_t action = 0;
  uint8_t label = kNone;       // a Dep or a Label
  uint8_t head_label = kNone;  // of the true head, for an arc that was lifted to make the tree projective
};

// All that the lemmatizer asks of a token's morphology.
enum class Form : uint8_t { kInflected, kBase, kBaseIfNoun, kBaseIfVerb };

// What a rule of the attribute ruler sets. A rule tests its own token, and perhaps a neighbour.
struct Rule {
  int8_t neighbour = 0;  // -1, 1, or 0 for none
  uint8_t tag = kNone;
  uint8_t pos = kNone;
  uint8_t dep = kNone;
  uint8_t form = kNone;
  std::array<char, 19> lemma{};
};

// One bit a rule: whether an attribute's value passes its test of its own token, and of the neighbour.
struct RuleMask {
  using Bits = std::array<uint64_t, 3>;
  static constexpr size_t kMaxRules = 8 * sizeof(Bits);

  Bits own{};
  Bits neighbour{};
};

}  // namespace memx::spacy
