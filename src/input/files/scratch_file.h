#pragma once

#include <cstdint>

#include "base/byte_stream.h"

namespace memx {

// A file with no name under $TMPDIR, for bytes that must be read twice or out of order.
class ScratchFile {
 public:
  static constexpr uint64_t kMaxBytes = uint64_t{8} << 30;

  struct Range {
    uint64_t offset;
    uint64_t size;
  };

  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  // Copies the rest of the stream. Throws UnreadableFile if there is no room.
  Range append(ByteStream& stream);
  ByteStream::Source source(Range range) const;

  // One that this process can open it by.
  std::string path() const { return "/dev/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
  uint64_t size_ = 0;
};

}  // namespace memx
