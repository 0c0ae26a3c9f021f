#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nlp/transformer/encoder.h"
#include "nlp/transformer/gliner_heads.h"
#include "nlp/transformer/tokenizer.h"

namespace memx::transformer {

// What GLiNER2 is asked for. Scores depend on all of it, and on its order.
struct GlinerSchema {
  struct Label {
    std::string name;
    std::string description;
  };
  std::vector<Label> entities;
  std::vector<std::string> relations;
};

// A schema as the pieces that go before each text.
struct GlinerPrompt {
  struct Task {
    bool is_relation = false;
    size_t title = 0;            // the places of the markers among the pieces
    std::vector<size_t> fields;  // the labels, or a relation's head and tail
  };
  Sequence pieces;
  std::vector<Task> tasks;
};

struct ScoredSpan {
  Span span;
  float score = 0;
};

struct GlinerResult {
  struct Entity : ScoredSpan {
    size_t label = 0;
  };
  struct Relation {
    size_t type = 0;
    ScoredSpan head;
    ScoredSpan tail;
  };
  std::vector<Entity> entities;  // one label's never overlap, but those of different labels may
  std::vector<Relation> relations;
};

// GLiNER2's span architecture, as version 2.1 of the `gliner2` library runs it. One object serves every
// thread.
class Gliner {
 public:
  explicit Gliner(const ModelFiles& files);

  GlinerPrompt prompt(const GlinerSchema& schema) const;

  // A long text is read in overlapping windows, each with the whole prompt.
  std::vector<GlinerResult> extract(std::span<const std::string_view> texts, const GlinerPrompt& prompt,
                                    float threshold) const;

 private:
  struct Window;

  void append_pieces(std::string_view text, Sequence& pieces) const;
  void add_windows(size_t index, std::string_view text, const GlinerPrompt& prompt,
                   std::vector<Window>& windows, std::vector<Sequence>& sequences) const;
  void decode(const Window& window, ConstView vectors, const GlinerPrompt& prompt, float threshold,
              GlinerResult& result) const;

  GlinerConfig config_;
  Weights weights_;
  Encoder encoder_;
  SpanScorer spans_;
  QueryMaker queries_;
  Tokenizer tokenizer_;
};

}  // namespace memx::transformer
