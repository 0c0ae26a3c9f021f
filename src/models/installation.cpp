#include "models/installation.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>

#include "base/diagnostics.h"
#include "base/error.h"

namespace memx::models {
namespace {

namespace fs = std::filesystem;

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
  write_manifest(folder_, manifest);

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
