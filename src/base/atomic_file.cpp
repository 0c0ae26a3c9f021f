#include "base/atomic_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <random>
#include <string>

#include "base/diagnostics.h"
#include "base/error.h"

namespace memx {
namespace {

int create_draft(const std::filesystem::path& draft, const std::filesystem::path& file, mode_t permissions) {
  std::error_code failure;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), failure);
  if (failure) throw Error("cannot write " + file.string() + ": " + failure.message());
  const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
  if (descriptor < 0) throw Error(system_message("cannot write " + file.string()));
  return descriptor;
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path file, mode_t permissions)
    : file_(std::move(file)),
      draft_(file_.string() + ".draft" + std::to_string(std::random_device{}())),
      output_(create_draft(draft_, file_, permissions), file_.string()) {}

AtomicFile::~AtomicFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void AtomicFile::commit() {
  output_.close();
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) {
    throw Error(system_message("cannot write " + file_.string()));
  }
  draft_.clear();
}

}  // namespace memx
