#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

#include "base/output.h"

namespace memx {

// A file that appears under its name only when it is whole. Missing folders are made.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path file, mode_t permissions = 0666);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();  // removes the draft unless it was committed

  void write(std::string_view bytes) { output_.write(bytes); }
  void commit();

  // For code that must write the file by name, in place of write().
  const std::filesystem::path& draft() const { return draft_; }

 private:
  std::filesystem::path file_;
  std::filesystem::path draft_;
  Output output_;
};

}  // namespace memx
