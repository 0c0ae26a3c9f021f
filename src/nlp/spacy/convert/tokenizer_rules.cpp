#include "nlp/spacy/convert/parts.h"
#include "nlp/spacy/splitter.h"

namespace memx::spacy::convert {
namespace {

constexpr uint64_t kTextAttribute = 65;
constexpr uint64_t kNormAttribute = 67;

std::string pieces_of(std::string_view exception, const Value& pieces) {
  std::string fields;
  std::string joined;
  for (const auto& piece : pieces.items()) {
    std::string_view text;
    std::string_view norm;
    for (const auto& [attribute, value] : piece.entries()) {
      if (attribute.number() == kTextAttribute) text = value.text();
      if (attribute.number() == kNormAttribute) norm = value.text();
    }
    expect(!text.empty(), "an exception has an empty piece");
    append_field(fields, text);
    append_field(fields, norm);
    joined += text;
  }
  expect(joined == exception, "an exception's pieces do not spell it");
  return fields;
}

StringTable::Entries repairs_for(const StringTable::Entries& exceptions, const Splitter::Patterns& patterns) {
  const std::string no_exceptions = StringTable::build({});
  const Splitter splitter(patterns, StringTable(no_exceptions));
  StringTable::Entries repairs;
  for (const auto& [text, fields] : exceptions) {
    if (!splitter.has_affix(text)) continue;
    std::vector<Piece> pieces;
    splitter.split(text, pieces);
    std::string key;
    for (const Piece piece : pieces) {
      if (!key.empty()) repairs.try_emplace('\0' + std::string(piece.text));
      append_field(key, piece.text);
      repairs.try_emplace(key);
    }
    repairs[key] = "whole";
  }
  return repairs;
}

}  // namespace

std::string translate_pattern(std::string_view python) {
  if (python.starts_with("(?u)")) python.remove_prefix(4);
  std::string pattern;
  for (size_t at = 0; at < python.size();) {
    const auto step = python.substr(at, python[at] == '\\' ? 2 : 1);
    at += step.size();
    if (step == "\\u" || step == "\\U") {
      const auto digits = python.substr(at, step == "\\u" ? 4 : 8);
      pattern.append("\\x{").append(digits).append("}");
      at += digits.size();
    } else {
      pattern += step;
    }
  }
  return pattern;
}

void add_tokenizer(const Folder& folder, nlp::ModelFileWriter& file) {
  const Value tokenizer = folder.unpack("tokenizer");
  expect(tokenizer["token_match"].is_nil(), "token_match is not supported");
  const auto add_pattern = [&](const std::string& name, std::string_view key) {
    auto pattern = translate_pattern(tokenizer[key].text());
    file.add("tokenizer." + name, pattern);
    return pattern;
  };
  StringTable::Entries exceptions;
  for (const auto& [text, pieces] : tokenizer["exceptions"].entries()) {
    exceptions.emplace(text.text(), pieces_of(text.text(), pieces));
  }
  file.add("tokenizer.exceptions", StringTable::build(exceptions));
  file.add("tokenizer.repairs",
           StringTable::build(repairs_for(
               exceptions, {add_pattern("prefix", "prefix_search"), add_pattern("suffix", "suffix_search"),
                            add_pattern("infix", "infix_finditer"), add_pattern("url", "url_match")})));
}

}  // namespace memx::spacy::convert
