// Shows what the transformers compute before memx makes records of it, for comparison with the Python
// libraries. Reads a JSON object a line, {"text", "entities": [[name, description]], "relations": [name]}.
//
//   transformer_probe pieces|logits|gliner FOLDER [int8]

#include <iostream>
#include <nlohmann/json.hpp>

#include "models/locate.h"
#include "nlp/transformer/gliner.h"
#include "nlp/transformer/token_classifier.h"

namespace {

using namespace memx::transformer;  // NOLINT(google-build-using-namespace)
using Json = nlohmann::json;

template <typename Answer>
void answer_each_line(Answer answer) {
  for (std::string line; std::getline(std::cin, line);) {
    const Json request = Json::parse(line);
    const std::string_view text = request.at("text").get_ref<const std::string&>();
    std::cout << answer(text, request) << '\n';
  }
}

void show_pieces(const std::filesystem::path& folder) {
  const Tokenizer tokenizer(folder, read_tokenizer(folder).ids());
  answer_each_line([&](std::string_view text, const Json&) {
    Json pieces = Json::array();
    for (const Piece& piece : tokenizer.encode(text))
      pieces.push_back({piece.id, piece.span.begin, piece.span.end});
    return pieces;
  });
}

void show_logits(const ModelFiles& files) {
  const TokenClassifier model(files);
  answer_each_line([&](std::string_view text, const Json&) {
    const Matrix logits = model.classify({&text, 1}).front().logits;
    return Json(std::vector(logits.values().begin(), logits.values().end()));
  });
}

void show_gliner(const ModelFiles& files) {
  const Gliner model(files);
  answer_each_line([&](std::string_view text, const Json& request) {
    GlinerSchema schema{.relations = request.at("relations")};
    for (const Json& label : request.at("entities")) schema.entities.push_back({label.at(0), label.at(1)});
    const GlinerResult result = model.extract({&text, 1}, model.prompt(schema), 0.5F).front();
    Json found = Json::array();
    for (const auto& entity : result.entities) {
      found.push_back(
          {schema.entities[entity.label].name, {entity.span.begin, entity.span.end}, {entity.score}});
    }
    for (const auto& [type, head, tail] : result.relations) {
      found.push_back({schema.relations[type],
                       {head.span.begin, head.span.end, tail.span.begin, tail.span.end},
                       {head.score, tail.score}});
    }
    return found;
  });
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const std::filesystem::path folder = memx::models::locate_folder(arguments.at(1));
    if (arguments[0] == "pieces") {
      show_pieces(folder);
      return 0;
    }
    const auto precision =
        arguments.back() == "int8" ? memx::kernels::Precision::kInt8 : memx::kernels::Precision::kFloat32;
    const ModelFiles files{folder, memx::models::locate_weights(folder, precision)};
    arguments[0] == "logits" ? show_logits(files) : show_gliner(files);
    return 0;
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
  }
}
