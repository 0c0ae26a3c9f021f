#include "models/store.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/xdg.h"
#include "text/strings.h"

namespace memx::models {
namespace {

namespace fs = std::filesystem;

// Lines of "key value". A reader passes over the keys that it does not know.
constexpr std::string_view kManifestFile = "memx-manifest.txt";
constexpr std::string_view kManifestHeader = "format 1\n";

bool is_name_part(std::string_view part) {
  return !part.empty() && part[0] != '.' && part.find("--") == std::string_view::npos &&
         std::ranges::all_of(part, [](char c) {
           return text::is_ascii_letter(c) || text::is_ascii_digit(c) || c == '.' || c == '_' || c == '-';
         });
}

Manifest read_manifest(const fs::path& file) {
  std::map<std::string, std::string> values;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const size_t space = std::min(line.find(' '), line.size());
    values[line.substr(0, space)] = text::trim(std::string_view(line).substr(space));
  }
  return {values["name"], values["use"], values["revision"]};
}

// Found from the program, so that an installed tree can be moved.
fs::path bundled_folder() {
  std::error_code unreachable;
  return fs::read_symlink("/proc/self/exe", unreachable).parent_path().parent_path() / "share/memx/models";
}

}  // namespace

fs::path store_folder() {
  const std::string_view chosen = environment("MEMX_MODELS");
  return chosen.empty() ? data_folder() / "models" : fs::path(chosen);
}

bool is_model_name(std::string_view name) {
  const size_t slash = name.find('/');
  return is_name_part(name.substr(0, slash)) &&
         (slash == std::string_view::npos || is_name_part(name.substr(slash + 1)));
}

fs::path folder_of(std::string_view name) {
  std::string folder(name);
  if (!is_model_name(name)) throw Error("'" + folder + "' is not a model's name, such as owner/model");
  if (const size_t slash = folder.find('/'); slash != std::string::npos) folder.replace(slash, 1, "--");
  return store_folder() / folder;
}

fs::path installed_folder(std::string_view name) {
  if (!is_model_name(name)) return {};
  fs::path own = folder_of(name);
  if (holds_model(own)) return own;
  const fs::path bundled = bundled_folder() / own.filename();
  return bundled.is_absolute() && holds_model(bundled) ? bundled : fs::path();
}

bool is_installed(std::string_view name) {
  return !installed_folder(name).empty();
}

bool holds_model(const fs::path& folder) {
  std::error_code unreachable;
  return fs::exists(folder / kManifestFile, unreachable);
}

void write_manifest(const fs::path& folder, const Manifest& manifest) {
  AtomicFile file(folder / kManifestFile);
  file.write(kManifestHeader);
  file.write("name " + manifest.name + "\nuse " + manifest.use + "\nrevision " + manifest.revision + "\n");
  file.commit();
}

std::vector<Manifest> installed_models() {
  std::vector<Manifest> models;
  for (const fs::path& store : std::set{store_folder(), bundled_folder()}) {
    if (!fs::exists(store)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(store)) {
      Manifest manifest = read_manifest(entry.path() / kManifestFile);
      if (installed_folder(manifest.name) == entry.path()) models.push_back(std::move(manifest));
    }
  }
  std::ranges::sort(models, {}, &Manifest::name);
  return models;
}

uint64_t installed_bytes(std::string_view name) {
  uint64_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(installed_folder(name))) {
    if (entry.is_regular_file()) bytes += entry.file_size();
  }
  return bytes;
}

}  // namespace memx::models
