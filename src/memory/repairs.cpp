#include "memory/repairs.h"

namespace memx::memory {
namespace {

using spacy::Dep;
using spacy::Tag;

constexpr int32_t kFurthestInfinitive = 30;

// In "I wanted to relax and take photos", "take" belongs with "relax", not with "wanted".
// Gives the last infinitive between a conjunct and its head, or that head.
int32_t infinitive_before(const std::vector<spacy::Token>& tokens, int32_t conjunct) {
  const auto& token = tokens[conjunct];
  const auto& head = tokens[token.head];
  const bool is_bare = token.tag == Tag::kVB || (token.tag == Tag::kVBP && head.tag != Tag::kVBP);
  if (!is_bare || conjunct - token.head > kFurthestInfinitive) return token.head;
  int32_t found = token.head;
  for (int32_t index = token.head + 1; index < conjunct; ++index) {
    const auto& between = tokens[index];
    const bool makes_clause = between.dep == Dep::kNsubj || between.dep == Dep::kAux;
    if (between.head == conjunct && makes_clause) return token.head;
    if (between.tag == Tag::kVB && between.head == token.head && between.dep != Dep::kConj) found = index;
  }
  return found;
}

}  // namespace

std::vector<int32_t> repaired_heads(const spacy::Doc& doc) {
  const auto& tokens = doc.tokens;
  std::vector<int32_t> heads(tokens.size());
  for (int32_t index = 0; index < static_cast<int32_t>(tokens.size()); ++index) {
    const auto& token = tokens[index];
    heads[index] =
        token.dep == Dep::kConj && token.head < index ? infinitive_before(tokens, index) : token.head;
    // The "and" or the comma goes with its conjunct.
    for (int32_t link = index - 1; heads[index] != token.head && link > heads[index]; --link) {
      if (heads[link] == token.head && (tokens[link].dep == Dep::kCc || tokens[link].dep == Dep::kPunct))
        heads[link] = heads[index];
    }
  }
  return heads;
}

}  // namespace memx::memory
