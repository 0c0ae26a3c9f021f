#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The folder of installed models. Each model is a folder of the publisher's files, their converted form, and
// a manifest. The originals are kept so that a later release can convert them again.
namespace memx::models {

std::filesystem::path store_folder();

// "name" or "owner/name", in letters, digits and "._-".
bool is_model_name(std::string_view name);

// Where the user's own copy of the model is, or would be. Throws unless is_model_name.
std::filesystem::path folder_of(std::string_view name);

// That copy, or else the one that was installed with the program. Empty if there is neither.
std::filesystem::path installed_folder(std::string_view name);
bool is_installed(std::string_view name);

struct Manifest {
  std::string name;
  std::string use;  // spacy, bert, gliner or embed
  std::string revision;
};

std::vector<Manifest> installed_models();
uint64_t installed_bytes(std::string_view name);

// A model being put together beside the others. It appears whole, or not at all. Installations wait for
// each other.
class Installation {
 public:
  Installation();
  Installation(const Installation&) = delete;
  Installation& operator=(const Installation&) = delete;
  ~Installation();

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path scratch_folder() const { return work_ / "scratch"; }

  // Unlike the two above, this survives a failure, so that a download can resume.
  static std::filesystem::path download_folder() { return store_folder() / ".downloads"; }

  // Runs `step`. Its errors name the files as the user knows them: in `source`, not in folder().
  Manifest as_if_in(std::string_view source, const std::function<Manifest()>& step) const;

  // Replaces any model of that name.
  void commit(const Manifest& manifest);

 private:
  std::filesystem::path work_;
  std::filesystem::path folder_;
  int lock_;
};

}  // namespace memx::models
