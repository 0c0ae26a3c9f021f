#include "nlp/model_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>
#ifdef __x86_64__
#include <xxh_x86dispatch.h>  // makes XXH3 use the widest vectors that the CPU has
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "base/error.h"
#include "nlp/kernels/matrix.h"

namespace memx::nlp {
namespace {

constexpr std::array<char, 8> kModelMagic = {'m', 'e', 'm', 'x', 'm', 'o', 'd', 'l'};

struct FileHeader {
  std::array<char, 8> magic;
  uint64_t checksum;  // of everything after it
  std::array<char, 16> kind;
  uint32_t version;
  uint32_t sections;
  uint64_t size;
};

struct DirectoryEntry {
  std::array<char, 112> name;
  uint64_t offset;
  uint64_t size;
};

uint64_t checksum_of(std::span<const std::byte> file) {
  const auto covered = file.subspan(offsetof(FileHeader, kind));
  return XXH3_64bits(covered.data(), covered.size());
}

template <size_t kSize>
std::array<char, kSize> fixed_name(std::string_view name) {
  if (name.size() >= kSize) throw std::logic_error("name too long for a model file: " + std::string(name));
  std::array<char, kSize> fixed{};
  std::ranges::copy(name, fixed.begin());
  return fixed;
}

}  // namespace

void ModelFileWriter::write(const std::filesystem::path& path, ModelFormat format) const {
  std::vector<DirectoryEntry> directory;
  size_t size = sizeof(FileHeader) + sections_.size() * sizeof(DirectoryEntry);
  for (const auto& [name, bytes] : sections_) {
    directory.push_back({fixed_name<112>(name), kernels::round_up(size, kernels::kCacheLine), bytes.size()});
    size = directory.back().offset + bytes.size();
  }
  std::vector<std::byte> file(size);
  std::ranges::copy(std::as_bytes(std::span(directory)), file.data() + sizeof(FileHeader));
  for (auto entry = directory.begin(); const auto& [name, bytes] : sections_) {
    std::ranges::copy(bytes, file.data() + (entry++)->offset);
  }
  auto& header = *reinterpret_cast<FileHeader*>(file.data());
  header = {
      kModelMagic, 0, fixed_name<16>(format.kind), format.version, static_cast<uint32_t>(directory.size()),
      size};
  header.checksum = checksum_of(file);

  const std::string partial = path.string() + ".partial-" + std::to_string(getpid());
  std::ofstream out(partial, std::ios::binary);
  out.write(reinterpret_cast<const char*>(file.data()), static_cast<std::streamsize>(size));
  out.close();
  if (!out || std::rename(partial.c_str(), path.c_str()) != 0) {
    const std::string reason = std::generic_category().message(errno);
    unlink(partial.c_str());
    throw Error("cannot write " + path.string() + ": " + reason);
  }
}

ModelFile::ModelFile(std::filesystem::path path, ModelFormat format) : path_(std::move(path)) {
  map();
  const std::span<const std::byte> file = mapping_.bytes;
  const auto& header = *reinterpret_cast<const FileHeader*>(file.data());
  if (header.magic != kModelMagic) refuse("it does not start as a memx model does");
  if (header.size != file.size()) {
    refuse("it has " + std::to_string(file.size()) + " bytes, not " + std::to_string(header.size));
  }
  if (header.checksum != checksum_of(file)) refuse("its checksum is wrong");
  if (header.kind != fixed_name<16>(format.kind)) {
    throw Error(path_.string() + " is not a " + std::string(format.kind) + " model");
  }
  if (header.version != format.version) {
    throw Error(path_.string() + " is in model format " + std::to_string(header.version) +
                ", and this memx reads format " + std::to_string(format.version) +
                "; install the model again with `memx models`");
  }
  if (sizeof(header) + header.sections * sizeof(DirectoryEntry) > file.size()) refuse("its directory is cut");
  for (const auto& entry : std::span(reinterpret_cast<const DirectoryEntry*>(&header + 1), header.sections)) {
    if (entry.name.back() != '\0' || entry.offset > file.size() || entry.size > file.size() - entry.offset) {
      refuse("its directory is wrong");
    }
    sections_[entry.name.data()] = file.subspan(entry.offset, entry.size);
  }
}

void ModelFile::map() {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path_, error);
  if (!error) {
    if (size < sizeof(FileHeader)) refuse("it has only " + std::to_string(size) + " bytes");
    const int descriptor = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = descriptor < 0 ? MAP_FAILED
                                 : mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    if (start == MAP_FAILED) {
      error.assign(errno, std::generic_category());
    } else {
      mapping_.bytes = {static_cast<std::byte*>(start), size};
    }
    if (descriptor >= 0) close(descriptor);
  }
  if (error) throw Error("cannot read the model " + path_.string() + ": " + error.message());
}

ModelFile::Mapping::~Mapping() {
  if (!bytes.empty()) munmap(bytes.data(), bytes.size());
}

std::span<const std::byte> ModelFile::section(std::string_view name) const {
  const auto found = sections_.find(name);
  if (found == sections_.end()) refuse("it lacks " + std::string(name));
  return found->second;
}

std::string_view ModelFile::text(std::string_view name) const {
  const auto characters = array<char>(name);
  return {characters.data(), characters.size()};
}

void ModelFile::refuse(std::string_view reason) const {
  throw Error("the model file " + path_.string() + " is damaged: " + std::string(reason) +
              "; install the model again with `memx models`");
}

}  // namespace memx::nlp
