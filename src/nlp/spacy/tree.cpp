#include "nlp/spacy/tree.h"

#include <vector>

namespace memx::spacy {

void lower_arcs(std::span<Token> tokens, std::span<Word* const> words, std::span<const LiftedArc> arcs) {
  // No real sentence comes near this, and it keeps an endless one from taking quadratic time.
  constexpr size_t kMostVisits = 2048;
  if (arcs.empty()) return;
  struct Links {
    int32_t first_child = -1;
    int32_t next_sibling = -1;
    bool is_lifted = false;
  };
  std::vector<Links> links(tokens.size());
  for (auto child = static_cast<int32_t>(tokens.size()) - 1; child >= 0; --child) {
    if (tokens[child].head == child || words[child]->is_space) continue;
    links[child].next_sibling = links[tokens[child].head].first_child;
    links[tokens[child].head].first_child = child;
  }
  for (const LiftedArc arc : arcs) links[arc.child].is_lifted = true;

  std::vector<int32_t> queue;
  const auto true_head = [&](LiftedArc arc) {
    queue.assign(1, tokens[arc.child].head);
    for (size_t at = 0, visits = 0; at < queue.size(); ++at) {
      for (int32_t child = links[queue[at]].first_child; child >= 0 && ++visits < kMostVisits;
           child = links[child].next_sibling) {
        // As in spaCy, a token that has moved is seen under neither head.
        if (child == arc.child || tokens[child].head != queue[at]) continue;
        if (tokens[child].dep == arc.head_label && !links[child].is_lifted) return child;
        queue.push_back(child);
      }
    }
    return queue.front();
  };
  for (const LiftedArc arc : arcs) {
    tokens[arc.child].head = true_head(arc);
    links[arc.child].is_lifted = false;
  }
}

void mark_sentences(std::span<Token> tokens) {
  thread_local std::vector<char> seen;
  seen.assign(tokens.size(), 0);
  for (size_t start = 0; start < tokens.size(); ++start) {
    for (size_t at = start; seen[at] == 0; at = tokens[at].head) {
      seen[at] = 1;
      if (static_cast<size_t>(tokens[at].head) == at) tokens[start].starts_sentence = true;
    }
  }
}

}  // namespace memx::spacy
