#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "models/store.h"

namespace memx::models {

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
