#include "models/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <map>
#include <set>

#include "base/atomic_file.h"
#include "base/diagnostics.h"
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

bool holds_model(const fs::path& folder) {
  std::error_code unreachable;
  return fs::exists(folder / kManifestFile, unreachable);
}

// Found from the program, so that an installed tree can be moved.
fs::path bundled_folder() {
  std::error_code unreachable;
  return fs::read_symlink("/proc/self/exe", unreachable).parent_path().parent_path() / "share/memx/models";
}

int lock_store() {
  std::error_code failure;
  fs::create_directories(store_folder(), failure);
  if (failure) throw Error("cannot write " + store_folder().string() + ": " + failure.message());
  const int lock = open((store_folder() / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock < 0) throw Error(system_message("cannot write in " + store_folder().string()));
  if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
    note("waiting for another installation of a model");
    flock(lock, LOCK_EX);
  }
  return lock;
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

Installation::Installation()
    : work_(store_folder() / ".installing"), folder_(work_ / "model"), lock_(lock_store()) {
  fs::remove_all(work_);  // what a killed run left
  fs::create_directories(folder_);
  fs::create_directories(scratch_folder());
}

Installation::~Installation() {
  std::error_code ignored;
  fs::remove_all(work_, ignored);
  fs::remove(download_folder(), ignored);  // if it is empty
  close(lock_);
}

Manifest Installation::as_if_in(std::string_view source, const std::function<Manifest()>& step) const {
  try {
    return step();
  } catch (const Error& failure) {
    std::string message = failure.what();
    if (message.starts_with("cannot write")) throw;
    if (const size_t at = message.find(folder_.string()); at != std::string::npos) {
      message.replace(at, folder_.string().size(), source);
    }
    throw Error(message);
  }
}

void Installation::commit(const Manifest& manifest) {
  AtomicFile file(folder_ / kManifestFile);
  file.write(kManifestHeader);
  file.write("name " + manifest.name + "\nuse " + manifest.use + "\nrevision " + manifest.revision + "\n");
  file.commit();

  const fs::path target = folder_of(manifest.name);
  if (fs::exists(target) && !holds_model(target)) {
    throw Error(target.string() + " is in the way, and is not a model that memx installed");
  }
  // An exchange leaves no moment without a model. Not every file system can do it.
  if (renameat2(AT_FDCWD, folder_.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0) return;
  if (fs::exists(target)) fs::rename(target, work_ / "replaced");
  fs::rename(folder_, target);
}

}  // namespace memx::models
