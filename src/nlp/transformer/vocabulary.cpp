#include "nlp/transformer/vocabulary.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "text/unicode.h"

namespace memx::transformer {

Vocabulary::Vocabulary(std::vector<std::string> pieces) : size_(pieces.size()) {
  ids_.reserve(pieces.size());
  for (size_t id = 0; id < pieces.size(); ++id) {
    longest_ = std::max(longest_, pieces[id].size());
    ids_[std::move(pieces[id])] = static_cast<int32_t>(id);
  }
}

int32_t Vocabulary::find(std::string_view piece) const {
  const auto found = ids_.find(piece);
  return found == ids_.end() ? -1 : found->second;
}

WordPiece::WordPiece(std::vector<std::string> pieces, std::string_view unknown, std::string continuation,
                     size_t longest_word)
    : Vocabulary(std::move(pieces)),
      unknown_(find(unknown)),
      continuation_(std::move(continuation)),
      longest_word_(longest_word) {
  if (unknown_ < 0) throw Error("its vocabulary has no " + std::string(unknown));
}

std::vector<Cut> WordPiece::cut(std::string_view word) const {
  const Cut whole_word_unknown{unknown_, static_cast<uint32_t>(word.size())};
  if (text::count_code_points(word) > longest_word_) return {whole_word_unknown};
  std::vector<Cut> cuts;
  std::string piece;
  for (size_t begin = 0; begin < word.size(); begin = cuts.back().end) {
    const size_t marker = begin == 0 ? 0 : continuation_.size();
    piece.assign(continuation_, 0, marker).append(word.substr(begin, longest_piece()));
    int32_t id = -1;
    while (piece.size() > marker && (id = find(piece)) < 0) piece.pop_back();
    if (id < 0) return {whole_word_unknown};
    cuts.push_back({id, static_cast<uint32_t>(begin + piece.size() - marker)});
  }
  return cuts;
}

Unigram::Unigram(std::vector<std::string> pieces, std::vector<double> scores, int32_t unknown)
    : Vocabulary(std::move(pieces)), scores_(std::move(scores)), unknown_(unknown) {
  if (unknown_ < 0 || static_cast<size_t>(unknown_) >= size())
    throw Error("its vocabulary has no unknown piece");
  constexpr double kUnknownPenalty = 10;
  unknown_score_ = std::ranges::min(scores_) - kUnknownPenalty;
}

std::vector<Cut> Unigram::cut(std::string_view word) const {
  struct Path {  // the best way to cut the word up to some byte, by its last piece
    double score = -std::numeric_limits<double>::infinity();
    size_t begin = 0;
    int32_t id = 0;
  };
  std::vector<Path> best(word.size() + 1);
  best[0].score = 0;
  for (size_t begin = 0; begin < word.size(); text::next_code_point(word, begin)) {
    for (size_t end = begin; end < word.size() && end - begin < longest_piece();) {
      const bool one_character = end == begin;
      text::next_code_point(word, end);
      const int32_t id = find(word.substr(begin, end - begin));
      if (id < 0 && !one_character) continue;
      const double score = best[begin].score + (id < 0 ? unknown_score_ : scores_[id]);
      if (score > best[end].score) best[end] = {score, begin, id < 0 ? unknown_ : id};
    }
  }

  std::vector<Cut> cuts;
  for (size_t end = word.size(); end > 0; end = best[end].begin) {
    const bool joins_next = best[end].id == unknown_ && !cuts.empty() && cuts.back().id == unknown_;
    if (!joins_next) cuts.push_back({best[end].id, static_cast<uint32_t>(end)});
  }
  std::ranges::reverse(cuts);
  return cuts;
}

}  // namespace memx::transformer
