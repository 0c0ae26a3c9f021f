#include "nlp/spacy/tokenizer.h"

#include <algorithm>

#include "text/unicode.h"

namespace memx::spacy {
namespace {

// The end of the run of whitespace, or of other characters, at `at`.
size_t end_of_run(std::string_view text, size_t at, bool spaces) {
  while (at < text.size()) {
    const auto byte = static_cast<unsigned char>(text[at]);
    size_t next = at + 1;
    bool space = byte == ' ';
    if (byte < ' ' || byte >= 0x80) {
      next = at;
      space = is_space(text::next_code_point(text, next));
    }
    if (space != spaces) break;
    at = next;
  }
  return at;
}

// Longer matches come first, then earlier ones. Even a match that loses keeps others off its tokens.
void drop_overlaps(std::vector<Span>& matches, size_t tokens) {
  std::ranges::stable_sort(matches, std::greater<>(), &Span::size);
  std::vector<bool> taken(tokens);
  size_t kept = 0;
  for (const Span match : matches) {
    if (!taken[match.begin] && !taken[match.end - 1]) matches[kept++] = match;
    std::fill(taken.begin() + match.begin, taken.begin() + match.end, true);
  }
  matches.resize(kept);
  std::ranges::sort(matches);
}

}  // namespace

Tokenizer::Tokenizer(const nlp::ModelFile& file, const Vocab& vocab, const AttributeRuler& ruler)
    : vocab_(vocab),
      ruler_(ruler),
      splitter_({file.text("tokenizer.prefix"), file.text("tokenizer.suffix"), file.text("tokenizer.infix"),
                 file.text("tokenizer.url")},
                StringTable(file.text("tokenizer.exceptions"))),
      repairs_(file.text("tokenizer.repairs")) {}

void Tokenizer::tokenize(std::string_view text, Lexicon& lexicon, Doc& doc, std::vector<Word*>& words) const {
  thread_local Occurrences found;
  found.clear();
  bool spaces = true;
  for (size_t at = 0; at < text.size(); spaces = !spaces) {
    if (spaces && at != 0 && text[at] == ' ') {
      found.back().space_after = true;
      ++at;
    }
    const size_t end = end_of_run(text, at, spaces);
    if (end != at) add_chunk(text, {static_cast<uint32_t>(at), static_cast<uint32_t>(end)}, lexicon, found);
    at = end;
  }
  repair(text, lexicon, found);

  doc.tokens.reserve(found.size());
  for (const auto& occurrence : found) {
    Token& token = doc.tokens.emplace_back();
    token.span = {occurrence.begin, occurrence.end()};
    token.lower = occurrence.word->lower;
    token.vector_row = occurrence.word->vector_row;
    token.space_after = occurrence.space_after;
    words.push_back(occurrence.word);
  }
}

Word* Tokenizer::word_for(Piece piece, Lexicon& lexicon) const {
  // No token holds both whitespace and other characters, so the keys of two words cannot coincide.
  std::string key(piece.text);
  if (!piece.norm.empty()) key.append(" ").append(piece.norm).append(".");
  const auto [word, is_new] = lexicon.word(key);
  if (!is_new) return &word;
  const std::string lower = text::lower(piece.text);
  word.text = lexicon.keep(piece.text);
  word.lower = lower == word.text ? word.text : lexicon.keep(lower);
  vocab_.describe(word, piece.norm);
  word.rules = ruler_.rules_for(word);
  word.opens_repair = repairs_.find(key.assign(word.text).append(1, '\0')).has_value();
  word.continues_repair = repairs_.find(key.assign(1, '\0').append(word.text)).has_value();
  return &word;
}

void Tokenizer::add_chunk(std::string_view text, Span chunk, Lexicon& lexicon, Occurrences& found) const {
  const auto [known, is_new] = lexicon.chunk(chunk.of(text));
  if (is_new) {
    thread_local std::vector<Piece> pieces;
    pieces.clear();
    splitter_.split(chunk.of(text), pieces);
    known.words = lexicon.allocate<Word*>(pieces.size());
    for (size_t i = 0; i < pieces.size(); ++i) known.words[i] = word_for(pieces[i], lexicon);
  }
  for (Word* word : known.words) chunk.begin = found.emplace_back(Occurrence{word, chunk.begin, false}).end();
}

std::vector<Span> Tokenizer::find_repairs(const Occurrences& found) const {
  std::vector<Span> matches;
  std::string key;
  for (uint32_t first = 0; first < found.size(); ++first) {
    if (!found[first].word->opens_repair) continue;
    key.clear();
    for (uint32_t last = first; last < found.size() && (last == first || found[last].word->continues_repair);
         ++last) {
      append_field(key, found[last].word->text);
      const auto whole = repairs_.find(key);
      if (!whole) break;
      if (!whole->empty()) matches.push_back({first, last + 1});
    }
  }
  return matches;
}

void Tokenizer::repair(std::string_view text, Lexicon& lexicon, Occurrences& found) const {
  auto matches = find_repairs(found);
  if (matches.empty()) return;
  drop_overlaps(matches, found.size());
  Occurrences repaired;
  std::vector<Piece> pieces;
  auto copied = found.begin();
  for (const Span match : matches) {
    Span covered{found[match.begin].begin, found[match.end - 1].end()};
    pieces.clear();
    if (!splitter_.split_exception(covered.of(text), pieces)) continue;
    repaired.insert(repaired.end(), copied, found.begin() + match.begin);
    for (const Piece piece : pieces) {
      covered.begin = repaired.emplace_back(Occurrence{word_for(piece, lexicon), covered.begin, false}).end();
    }
    repaired.back().space_after = found[match.end - 1].space_after;
    copied = found.begin() + match.end;
  }
  repaired.insert(repaired.end(), copied, found.end());
  found = std::move(repaired);
}

}  // namespace memx::spacy
