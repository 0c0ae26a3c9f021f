#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "models/installation.h"

namespace memx::models {

// The files that a transformer may have beside its weights.
inline constexpr std::array<std::string_view, 9> kTransformerFiles = {
    "config.json",  "encoder_config/config.json", "tokenizer.json",
    "vocab.txt",    "tokenizer_config.json",      "added_tokens.json",
    "modules.json", "1_Pooling/config.json",      "sentence_bert_config.json"};

// These convert what has been gathered in the installation's folder, check that it loads, and commit it.
// A spaCy model says its own name, which an empty one stands for.
Manifest install_spacy(Installation& installation, std::string name);
Manifest install_transformer(Installation& installation, std::string name, std::string revision);

// Installs a copy of the transformer in the folder, or of every spaCy model at or below it. An empty name
// means the model's own, or else the folder's.
std::vector<Manifest> add_models(const std::filesystem::path& folder, const std::string& name);

}  // namespace memx::models
