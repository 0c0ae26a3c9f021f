#include <fmt/format.h>

#include <fstream>
#include <map>

#include "nlp/transformer/json_file.h"
#include "nlp/transformer/tokenizer.h"

namespace memx::transformer {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBertLongestWord = 100;

// Older files give a token as an object.
std::string token_setting(const Json& settings, const char* key, const std::string& otherwise) {
  const Json token = value_or(settings, key, Json(otherwise));
  return token.is_object() ? token.at("content") : token;
}

// As in transformers, tokenizer_config.json overrules tokenizer.json.
void add_bert_normalizers(const Json& step, const Json& settings, std::vector<Normalizer>& normalizers) {
  const bool lower = value_or(settings, "do_lower_case", value_or(step, "lowercase", true));
  if (value_or(step, "clean_text", true)) normalizers.push_back(drop_controls());
  if (value_or(settings, "tokenize_chinese_chars", value_or(step, "handle_chinese_chars", true))) {
    normalizers.push_back(isolate_ideographs());
  }
  if (value_or(settings, "strip_accents", value_or(step, "strip_accents", lower))) {
    normalizers.push_back(unicode_form(UnicodeForm::kNfd));
    normalizers.push_back(drop_accents());
  }
  if (lower) normalizers.push_back(lower_case());
}

// The steps of a normaliser or pre-tokenizer, which may be null, one step or a Sequence.
std::vector<Json> steps_of(const Json& tokenizer, const char* key, const char* list_key) {
  const Json part = value_or(tokenizer, key, Json());
  if (part.is_null()) return {};
  if (part.at("type") == "Sequence") return part.at(list_key);
  return {part};
}

void add_normalizer(const Json& step, const Json& settings, std::vector<Normalizer>& normalizers) {
  const std::map<std::string, UnicodeForm> forms = {{"NFC", UnicodeForm::kNfc},
                                                    {"NFD", UnicodeForm::kNfd},
                                                    {"NFKC", UnicodeForm::kNfkc},
                                                    {"NFKD", UnicodeForm::kNfkd}};
  const std::string type = step.at("type");
  if (type == "BertNormalizer") {
    add_bert_normalizers(step, settings, normalizers);
  } else if (forms.contains(type)) {
    normalizers.push_back(unicode_form(forms.at(type)));
  } else if (type == "Lowercase") {
    normalizers.push_back(lower_case());
  } else if (type == "StripAccents") {
    normalizers.push_back(drop_accents());
  } else if (type == "Strip") {
    normalizers.push_back(strip(step.at("strip_left"), step.at("strip_right")));
  } else if (type == "Replace") {
    const bool is_regex = step.at("pattern").contains("Regex");
    normalizers.push_back(
        replace(step.at("pattern").at(is_regex ? "Regex" : "String"), is_regex, step.at("content")));
  } else if (type == "Precompiled") {
    normalizers.push_back(character_map(step.at("precompiled_charsmap")));
  } else {
    throw Error(fmt::format("its normalizer '{}' is not supported", type));
  }
}

void add_word_split(const Json& step, WordSplit& split) {
  const std::string type = step.at("type");
  if (type == "BertPreTokenizer" || type == "WhitespaceSplit") {
    split.drop_spaces = true;
    split.isolate_punctuation |= type == "BertPreTokenizer";
  } else if (type == "Metaspace" && value_or(step, "add_prefix_space", true) &&
             value_or(step, "split", true) && value_or<std::string>(step, "prepend_scheme", "") != "never") {
    split.marker = step.at("replacement");
  } else {
    throw Error(fmt::format("its pre-tokenizer '{}' is not supported", type));
  }
}

std::unique_ptr<const Vocabulary> read_vocabulary(const Json& model) {
  const Json& vocab = model.at("vocab");
  if (model.contains("merges") || value_or(model, "byte_fallback", false)) {
    throw Error("it works on bytes or merges; memx reads WordPiece and Unigram tokenizers");
  }
  std::vector<std::string> pieces;
  if (vocab.is_array()) {
    std::vector<double> scores;
    for (const Json& entry : vocab) {
      pieces.push_back(entry.at(0));
      scores.push_back(entry.at(1));
    }
    return std::make_unique<Unigram>(std::move(pieces), std::move(scores),
                                     integer_in<int32_t>(model.at("unk_id")));
  }
  // A piece that vocab.txt listed twice leaves a gap among the ids.
  const size_t most_ids = 2 * vocab.size();
  for (const auto& [piece, number] : vocab.items()) {
    const auto id = integer_in<size_t>(number);
    if (id >= most_ids) throw Error(fmt::format("the id of its piece '{}' is out of range", piece));
    pieces.resize(std::max(pieces.size(), id + 1));
    pieces[id] = piece;
  }
  return std::make_unique<WordPiece>(std::move(pieces), model.at("unk_token").get<std::string>(),
                                     model.at("continuing_subword_prefix"),
                                     integer_in<size_t>(model.at("max_input_chars_per_word")));
}

void add_word(const std::string& word, int32_t id, TokenizerParts& parts) {
  AlignedText normal = AlignedText::of(word);
  for (const Normalizer& normalize : parts.normalizers) normal = normalize(normal);
  parts.added_words.emplace(normal.text, id);
}

void read_tokenizer_json(const Json& tokenizer, const Json& settings, TokenizerParts& parts) {
  for (const Json& step : steps_of(tokenizer, "normalizer", "normalizers")) {
    add_normalizer(step, settings, parts.normalizers);
  }
  for (const Json& step : steps_of(tokenizer, "pre_tokenizer", "pretokenizers"))
    add_word_split(step, parts.split);
  parts.vocabulary = read_vocabulary(tokenizer.at("model"));
  for (const Json& token : value_or(tokenizer, "added_tokens", Json::array())) {
    const auto id = integer_in<int32_t>(token.at("id"));
    if (token.at("special")) {
      parts.special_tokens.emplace(token.at("content"), id);
    } else {
      add_word(token.at("content"), id, parts);
    }
  }
}

void read_vocab_txt(const fs::path& folder, const Json& settings, TokenizerParts& parts) {
  std::vector<std::string> pieces;
  std::ifstream lines(folder / "vocab.txt");
  if (!lines) throw Error("it cannot be read");
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    pieces.push_back(line);
  }
  add_bert_normalizers(Json::object(), settings, parts.normalizers);
  parts.split = {.drop_spaces = true, .isolate_punctuation = true};
  parts.vocabulary = std::make_unique<WordPiece>(
      std::move(pieces), token_setting(settings, "unk_token", "[UNK]"), "##", kBertLongestWord);
  if (!fs::exists(folder / "added_tokens.json")) return;
  read_json_file(folder / "added_tokens.json", [&](const Json& added) {
    for (const auto& [word, id] : added.items()) {
      if (parts.vocabulary->find(word) < 0) add_word(word, integer_in<int32_t>(id), parts);
    }
  });
}

}  // namespace

TokenizerParts read_tokenizer(const fs::path& folder) {
  const fs::path settings_file = folder / "tokenizer_config.json";
  const bool has_json = fs::exists(folder / "tokenizer.json");
  if (!has_json && !fs::exists(folder / "vocab.txt")) {
    throw Error(fmt::format("{} has neither tokenizer.json nor vocab.txt", folder.string()));
  }
  const Json settings = fs::exists(settings_file)
                            ? read_json_file(settings_file, [](Json json) { return json; })
                            : Json::object();

  const fs::path file = folder / (has_json ? "tokenizer.json" : "vocab.txt");
  try {
    TokenizerParts parts;
    parts.opening = token_setting(settings, "cls_token", parts.opening);
    parts.closing = token_setting(settings, "sep_token", parts.closing);
    if (has_json) {
      read_tokenizer_json(parse_json_file(file), settings, parts);
    } else {
      read_vocab_txt(folder, settings, parts);
    }
    return parts;
  } catch (const Json::exception& cause) {
    throw_bad_json(file, cause);
  } catch (const Error& cause) {
    throw Error(fmt::format("{}: {}", file.string(), cause.what()));
  }
}

}  // namespace memx::transformer
