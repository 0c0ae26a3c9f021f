#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace memx {

// If one of the three is closed, the next file opened would take its place and get the records or the
// messages. What is put there fails when it is used, as a closed descriptor does.
inline void reserve_standard_descriptors() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0) ::open("/", O_PATH);
  }
}

}  // namespace memx
