#pragma once

#include <filesystem>
#include <vector>

namespace memx::models {

// The spaCy models at or below a folder, such as a Python package or a conda prefix, in order of path.
std::vector<std::filesystem::path> find_spacy_folders(const std::filesystem::path& folder);

}  // namespace memx::models
