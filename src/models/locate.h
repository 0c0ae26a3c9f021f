#pragma once

#include <filesystem>
#include <string_view>

#include "base/error.h"

namespace memx::models {

inline constexpr std::string_view kDefaultSpacy = "en_core_web_md";
inline constexpr std::string_view kDefaultBert = "dslim/bert-base-NER";
inline constexpr std::string_view kDefaultGliner = "fastino/gliner2-base-v1";
inline constexpr std::string_view kDefaultEmbed = "sentence-transformers/all-MiniLM-L6-v2";

// A model that is not installed. The message says how to get it.
class MissingModel : public Error {
 public:
  using Error::Error;
};

// The converted file for spacy::Model. A folder given directly is converted once and cached.
std::filesystem::path locate_spacy(std::string_view name_or_folder);

}  // namespace memx::models
