#pragma once

#include <string>
#include <string_view>

#include "nlp/model_file.h"
#include "nlp/spacy/convert/source.h"

// Each of these adds the sections of some components to the file.
namespace memx::spacy::convert {

// Returns the width of the word vectors, or 0 if the model has none.
size_t add_vocab(const Folder& folder, nlp::ModelFileWriter& file);
void add_lemmatizer(const Folder& folder, nlp::ModelFileWriter& file);
void add_tokenizer(const Folder& folder, nlp::ModelFileWriter& file);
void add_attribute_ruler(const Folder& folder, nlp::ModelFileWriter& file);
void add_networks(const Folder& folder, size_t vector_width, nlp::ModelFileWriter& file);

// Respells a pattern of Python's for PCRE2.
std::string translate_pattern(std::string_view python);

}  // namespace memx::spacy::convert
