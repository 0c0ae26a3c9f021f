#include "models/spacy_folders.h"

#include <algorithm>

namespace memx::models {
namespace {

namespace fs = std::filesystem;

// A model's Python package has a meta.json too, one level above the model.
bool is_spacy_folder(const fs::path& folder) {
  std::error_code unreachable;
  return fs::exists(folder / "meta.json", unreachable) && fs::exists(folder / "config.cfg", unreachable);
}

}  // namespace

std::vector<fs::path> find_spacy_folders(const fs::path& folder) {
  if (is_spacy_folder(folder)) return {folder};
  std::vector<fs::path> found;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (std::error_code unreachable; entry != fs::recursive_directory_iterator(); ++entry) {
    if (!entry->is_directory(unreachable) || !is_spacy_folder(entry->path())) continue;
    found.push_back(entry->path());
    entry.disable_recursion_pending();
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace memx::models
