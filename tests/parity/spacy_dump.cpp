// Shows what the native spaCy model makes of texts, which memx's records reveal only in part.
//
//   spacy_dump convert FOLDER FILE
//   spacy_dump annotate FILE int8|float32 [TEXTS_A_BATCH] < texts
//
// Each text ends with a NUL. Each gets a line of JSON, with offsets in bytes.

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "base/error.h"
#include "nlp/spacy/labels.h"
#include "nlp/spacy/model.h"

namespace {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    const bool is_special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
    json += is_special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return json + '"';
}

void print(const memx::spacy::Doc& doc) {
  std::vector<std::string> tokens;
  for (const auto& token : doc.tokens) {
    tokens.push_back(fmt::format(R"([{},{},{},"{}","{}","{}",{},{},{},{}])", token.span.begin, token.span.end,
                                 token.space_after, name_of(token.tag), name_of(token.pos),
                                 name_of(token.dep), token.head, token.starts_sentence,
                                 json_string(token.lemma), token.vector_row));
  }
  std::vector<std::string> entities;
  for (const auto& entity : doc.entities) {
    entities.push_back(fmt::format(R"([{},{},"{}",{}])", entity.begin, entity.end, name_of(entity.label),
                                   entity.probability));
  }
  fmt::print("{{\"tokens\":[{}],\"entities\":[{}]}}\n", fmt::join(tokens, ","), fmt::join(entities, ","));
}

void annotate(const std::string& file, const std::string& precision, size_t batch) {
  using memx::kernels::Precision;
  const memx::spacy::Model model(file, precision == "int8" ? Precision::kInt8 : Precision::kFloat32);
  std::vector<std::string> texts;
  for (std::string text; std::getline(std::cin, text, '\0');) texts.push_back(text);
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  for (size_t first = 0; first < views.size(); first += batch) {
    std::ranges::for_each(
        model.annotate(std::span(views).subspan(first, std::min(batch, views.size() - first))), print);
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() < 3) throw memx::Error("usage: see the top of spacy_dump.cpp");
    if (arguments[0] == "convert") {
      memx::spacy::convert_model(arguments[1], arguments[2]);
    } else {
      annotate(arguments[1], arguments[2], arguments.size() > 3 ? std::stoul(arguments[3]) : 256);
    }
  } catch (const std::exception& error) {
    std::cerr << "spacy_dump: " << error.what() << '\n';
    return 2;
  }
}
