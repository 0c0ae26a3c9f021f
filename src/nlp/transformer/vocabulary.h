#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_map.h"

namespace memx::transformer {

// A piece of a word: its id, and where in the word it ends. It starts where the one before it ended.
struct Cut {
  int32_t id = 0;
  uint32_t end = 0;
};

// The pieces that a model knows, and its way of cutting a word into them.
class Vocabulary {
 public:
  virtual ~Vocabulary() = default;

  virtual std::vector<Cut> cut(std::string_view word) const = 0;

  // -1 if there is no such piece.
  int32_t find(std::string_view piece) const;
  size_t size() const { return size_; }

 protected:
  explicit Vocabulary(std::vector<std::string> pieces);

  size_t longest_piece() const { return longest_; }

 private:
  StringMap<int32_t> ids_;
  size_t size_ = 0;
  size_t longest_ = 0;
};

// BERT's: the longest piece that fits, again and again. A word that cannot be covered is unknown as a whole.
class WordPiece : public Vocabulary {
 public:
  WordPiece(std::vector<std::string> pieces, std::string_view unknown, std::string continuation,
            size_t longest_word);

  std::vector<Cut> cut(std::string_view word) const override;

 private:
  int32_t unknown_;
  std::string continuation_;
  size_t longest_word_;  // in code points
};

// SentencePiece's: the cuts with the greatest summed score. Neighbouring unknown characters are one piece.
class Unigram : public Vocabulary {
 public:
  Unigram(std::vector<std::string> pieces, std::vector<double> scores, int32_t unknown);

  std::vector<Cut> cut(std::string_view word) const override;

 private:
  std::vector<double> scores_;
  int32_t unknown_;
  double unknown_score_ = 0;
};

}  // namespace memx::transformer
