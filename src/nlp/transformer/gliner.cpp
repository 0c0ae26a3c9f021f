#include "nlp/transformer/gliner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/error.h"
#include "nlp/transformer/gliner_words.h"
#include "text/unicode.h"

namespace memx::transformer {
namespace {

// The windows of the library's calls for long text.
constexpr size_t kWindowWords = 384;
constexpr size_t kOverlapWords = 64;
// The library has no limits on pieces. These keep any window near the 2,048 that the model was trained on.
constexpr size_t kWindowPieces = 1536;
constexpr size_t kPromptPieces = 2048;
constexpr size_t kWordPieces = 128;

// A query's spans that reach the threshold, best first.
std::vector<ScoredSpan> ranked_spans(const Matrix& logits, size_t query, std::span<const Span> words,
                                     float threshold) {
  const size_t max_width = logits.rows() / words.size();
  std::vector<ScoredSpan> spans;
  for (size_t start = 0; start < words.size(); ++start) {
    for (size_t last = start; last < std::min(words.size(), start + max_width); ++last) {
      const float score = 1 / (1 + std::exp(-logits[start * max_width + last - start][query]));
      const Span span{words[start].begin, words[last].end};
      if (score >= threshold && span.size() > 0) spans.push_back({span, score});
    }
  }
  std::ranges::stable_sort(spans, std::greater<>(), &ScoredSpan::score);
  return spans;
}

// Keeps the better of two overlapping spans with one label.
void drop_overlaps(std::vector<GlinerResult::Entity>& entities) {
  std::ranges::stable_sort(entities, std::greater<>(), &ScoredSpan::score);
  std::map<std::pair<size_t, uint32_t>, GlinerResult::Entity> kept;  // by label and end
  for (const GlinerResult::Entity& entity : entities) {
    const auto next = kept.upper_bound({entity.label, entity.span.begin});
    if (next != kept.end() && next->second.label == entity.label && next->second.span.overlaps(entity.span))
      continue;
    kept.emplace(std::pair(entity.label, entity.span.end), entity);
  }
  entities.clear();
  for (const auto& [key, entity] : kept) entities.push_back(entity);
}

void drop_repeats(std::vector<GlinerResult::Relation>& relations) {
  const auto key = [](const GlinerResult::Relation& r) {
    return std::tuple(r.type, r.head.span, r.tail.span);
  };
  std::ranges::stable_sort(relations, {}, key);
  relations.erase(std::ranges::unique(relations, {}, key).begin(), relations.end());
}

}  // namespace

struct Gliner::Window {
  size_t text = 0;
  std::vector<Span> words;           // a full stop that was added is empty
  std::vector<size_t> first_pieces;  // of each word, in the sequence
};

Gliner::Gliner(const ModelFiles& files)
    : config_(read_gliner_config(files.folder)),
      weights_(files),
      encoder_(read_encoder_config(files.folder / "encoder_config" / "config.json"), weights_),
      spans_(weights_, config_, encoder_.config().hidden),
      queries_(weights_, config_, encoder_.config().hidden),
      tokenizer_(files.folder, encoder_.config().vocabulary) {
  if (encoder_.config().family != Family::kDeberta) {
    throw Error(fmt::format("{}: the encoder's architecture is not DeBERTa-v3", files.folder.string()));
  }
}

void Gliner::append_pieces(std::string_view text, Sequence& pieces) const {
  for (const Piece& piece : tokenizer_.encode(text)) pieces.push_back(piece.id);
}

GlinerPrompt Gliner::prompt(const GlinerSchema& schema) const {
  GlinerPrompt prompt;
  const auto add_marker = [&](std::string_view marker) {
    prompt.pieces.push_back(tokenizer_.special(marker));
    return prompt.pieces.size() - 1;
  };
  const auto add_task = [&](std::string_view title, const std::vector<GlinerSchema::Label>& fields,
                            bool is_relation) {
    if (!prompt.tasks.empty()) add_marker("[SEP_STRUCT]");
    append_pieces("(", prompt.pieces);
    GlinerPrompt::Task task{is_relation, add_marker("[P]")};
    append_pieces(title, prompt.pieces);
    for (const GlinerSchema::Label& field : fields) {
      if (field.description.empty()) continue;
      add_marker("[DESCRIPTION]");
      append_pieces(field.name + ": " + field.description, prompt.pieces);
    }
    append_pieces("(", prompt.pieces);
    for (const GlinerSchema::Label& field : fields) {
      task.fields.push_back(add_marker(is_relation ? "[R]" : "[E]"));
      append_pieces(field.name, prompt.pieces);
    }
    append_pieces(") )", prompt.pieces);
    prompt.tasks.push_back(std::move(task));
  };

  if (!schema.entities.empty()) add_task("entities", schema.entities, false);
  for (const std::string& relation : schema.relations) add_task(relation, {{"head"}, {"tail"}}, true);
  add_marker("[SEP_TEXT]");
  if (prompt.pieces.size() > kPromptPieces) {
    throw Error(fmt::format("the types and their descriptions take {} pieces, and GLiNER2 reads at most {}",
                            prompt.pieces.size(), kPromptPieces));
  }
  return prompt;
}

void Gliner::add_windows(size_t index, std::string_view text, const GlinerPrompt& prompt,
                         std::vector<Window>& windows, std::vector<Sequence>& sequences) const {
  const std::vector<Span> words = gliner_words(text);
  const auto add_word = [&](std::string_view word, Span span) {
    Sequence& sequence = sequences.back();
    const size_t first = sequence.size();
    append_pieces(text::lower(word), sequence);
    sequence.resize(std::min(sequence.size(), first + kWordPieces));
    windows.back().words.push_back(span);
    windows.back().first_pieces.push_back(first);
  };

  for (size_t first = 0; first < words.size();) {
    windows.push_back({index});
    sequences.push_back(prompt.pieces);
    for (size_t at = first;; ++at) {
      const std::string_view word = words[at].of(text);
      const bool ends_text = at + 1 == words.size();
      if (!ends_text && at + 1 - first < kWindowWords &&
          sequences.back().size() < prompt.pieces.size() + kWindowPieces) {
        add_word(word, words[at]);
        continue;
      }
      // The model was trained on text that ends in a stop. A URL takes the added one in.
      std::string last(ends_text ? text.substr(words[at].begin) : word);
      if (!last.ends_with('.') && !last.ends_with('!') && !last.ends_with('?')) last += '.';
      const std::vector<Span> parts = gliner_words(last);
      add_word(parts.front().of(last), words[at]);
      if (parts.size() > 1) add_word(".", {words[at].end, words[at].end});
      // A word of no pieces is read at the next one's place, and there may be no next one.
      for (size_t& place : windows.back().first_pieces) place = std::min(place, sequences.back().size() - 1);
      first = ends_text ? words.size() : at + 1 - std::min(kOverlapWords, (at + 1 - first) / 2);
      break;
    }
  }
}

void Gliner::decode(const Window& window, ConstView vectors, const GlinerPrompt& prompt, float threshold,
                    GlinerResult& result) const {
  std::vector<size_t> instances;
  std::vector<float> queries;
  for (const GlinerPrompt::Task& task : prompt.tasks) {
    const size_t count = queries_.count(vectors.slice_rows(task.title, 1));
    instances.push_back(task.is_relation ? count : std::min<size_t>(count, 1));
    const Matrix made = queries_.queries(pick_rows(vectors, task.fields).view(), instances.back());
    queries.insert(queries.end(), made.values().begin(), made.values().end());
  }
  if (queries.empty()) return;

  const Matrix logits = spans_.logits(pick_rows(vectors, window.first_pieces).view(),
                                      {queries.data(), queries.size() / vectors.columns, vectors.columns});
  size_t query = 0;
  const auto next_spans = [&] { return ranked_spans(logits, query++, window.words, threshold); };
  for (size_t index = 0, relation = 0; index < prompt.tasks.size(); ++index) {
    const GlinerPrompt::Task& task = prompt.tasks[index];
    for (size_t instance = 0; instance < instances[index]; ++instance) {
      if (task.is_relation) {
        const std::vector<ScoredSpan> heads = next_spans();
        const std::vector<ScoredSpan> tails = next_spans();
        if (!heads.empty() && !tails.empty()) result.relations.push_back({relation, heads[0], tails[0]});
        continue;
      }
      std::vector<GlinerResult::Entity> found;
      for (size_t label = 0; label < task.fields.size(); ++label) {
        for (const ScoredSpan& span : next_spans()) found.push_back({span, label});
      }
      drop_overlaps(found);
      result.entities.insert(result.entities.end(), found.begin(), found.end());
    }
    relation += task.is_relation ? 1 : 0;
  }
}

std::vector<GlinerResult> Gliner::extract(std::span<const std::string_view> texts, const GlinerPrompt& prompt,
                                          float threshold) const {
  std::vector<Window> windows;
  std::vector<Sequence> sequences;
  for (size_t index = 0; index < texts.size(); ++index)
    add_windows(index, texts[index], prompt, windows, sequences);

  std::vector<GlinerResult> results(texts.size());
  encoder_.encode(sequences, [&](size_t index, ConstView vectors) {
    decode(windows[index], vectors, prompt, threshold, results[windows[index].text]);
  });
  for (GlinerResult& result : results) {
    drop_overlaps(result.entities);
    drop_repeats(result.relations);
  }
  return results;
}

}  // namespace memx::transformer
